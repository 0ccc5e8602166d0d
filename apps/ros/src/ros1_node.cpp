#include "outputs.h"

#include <shapeseek/AddModel.h>
#include <shapeseek/Identify.h>
#include <shapeseek/RecognizedObjects.h>
#include <shapeseek/RemoveModel.h>
#include <shapeseek/Search.h>

#include <ros/ros.h>
#include <sensor_msgs/CameraInfo.h>
#include <sensor_msgs/Image.h>
#include <tf2_msgs/TFMessage.h>
#include <visualization_msgs/MarkerArray.h>

namespace shapeseek::node {
namespace {

// While one input is worked on, only the newest waits.
constexpr int kInputQueue = 1;
constexpr int kOutputQueue = 10;

Parameters readParameters(const ros::NodeHandle& own) {
  Parameters parameters;
  own.getParam("database", parameters.database);
  own.getParam("mode", parameters.mode);
  own.getParam("rectified", parameters.rectified);
  own.getParam("frame_prefix", parameters.frame_prefix);
  own.getParam("threads", parameters.threads);
  own.getParam("min_probability", parameters.min_probability);
  own.getParam("order", parameters.order);
  return parameters;
}

class Ros1Node {
 public:
  Ros1Node() {
    if (const std::string failure = logic_.prepare(); !failure.empty())
      ROS_WARN("%s", failure.c_str());
    serve<Identify>("identify",
                    [this](auto& in, auto& out) { fillObjects(logic_.identify(in), out); });
    serve<Search>("search", [this](auto& in, auto& out) { logic_.search(in, out); });
    serve<AddModel>("add_model", [this](auto& in, auto& out) { logic_.addModel(in, out); });
    serve<RemoveModel>("remove_model",
                       [this](auto& in, auto& out) { logic_.removeModel(in, out); });
    subscribe<sensor_msgs::PointCloud2>(
        "points", [this](const auto& cloud) { publish(logic_.takeCloud(*cloud), cloud->header); });
    subscribe<sensor_msgs::Image>(
        "depth", [this](const auto& image) { publish(logic_.takeDepth(*image), image->header); });
    subscribe<sensor_msgs::CameraInfo>("camera_info", [this](const auto& info) {
      logic_.takeCalibration(cameraInfoOf(*info, info->K.data(), info->P.data(), info->D));
    });
  }

 private:
  template <typename Message>
  void subscribe(const std::string& topic,
                 const boost::function<void(const typename Message::ConstPtr&)>& take) {
    subscribers_.push_back(shared_.subscribe<Message>(topic, kInputQueue, take));
  }

  template <typename Service, typename Answer>
  void serve(const std::string& name, const Answer& answer) {
    services_.push_back(
        own_.advertiseService<typename Service::Request, typename Service::Response>(
            name, [answer](auto& request, auto& response) {
              answer(request, response);
              return true;  // Otherwise the caller would not get the response's error.
            }));
  }

  void publish(const Outcome& outcome, const std_msgs::Header& header) {
    if (!outcome.error.empty())
      ROS_ERROR_THROTTLE(5, "%s", outcome.error.c_str());
    const auto frames = transformsOf<tf2_msgs::TFMessage>(outcome, header);
    if (!frames.transforms.empty())
      frames_.publish(frames);
    RecognizedObjects objects;
    objects.header = header;
    fillObjects(outcome, objects);
    objects_.publish(objects);
    if (markers_.getNumSubscribers() > 0)
      markers_.publish(markersOf<visualization_msgs::MarkerArray>(outcome, header));
  }

  ros::NodeHandle shared_;
  ros::NodeHandle own_{"~"};
  NodeLogic logic_{readParameters(own_)};
  ros::Publisher objects_ = own_.advertise<RecognizedObjects>("objects", kOutputQueue);
  ros::Publisher markers_ =
      own_.advertise<visualization_msgs::MarkerArray>("markers", kOutputQueue);
  ros::Publisher frames_ = shared_.advertise<tf2_msgs::TFMessage>("/tf", kOutputQueue);
  std::vector<ros::Subscriber> subscribers_;
  std::vector<ros::ServiceServer> services_;
};

}  // namespace
}  // namespace shapeseek::node

int main(int argc, char** argv) {
  ros::init(argc, argv, "shapeseek");
  const ros::NodeHandle keeps_logging_alive;
  try {
    const shapeseek::node::Ros1Node node;
    ros::MultiThreadedSpinner(3).spin();  // So that a service does not wait for a frame.
  } catch (const shapeseek::UsageError& error) {
    ROS_FATAL("%s", error.what());
    return 2;
  }
  return 0;
}
