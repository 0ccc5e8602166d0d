#include "outputs.h"

#include <shapeseek/AddModel.h>
#include <shapeseek/Identify.h>
#include <shapeseek/RecognizedObjects.h>
#include <shapeseek/RemoveModel.h>
#include <shapeseek/Search.h>
#include <shapeseek/Teach.h>

#include <ros/ros.h>
#include <sensor_msgs/CameraInfo.h>
#include <sensor_msgs/Image.h>
#include <tf2_msgs/TFMessage.h>
#include <tf2_ros/transform_listener.h>
#include <visualization_msgs/MarkerArray.h>

namespace shapeseek::node {
namespace {

// While one input is worked on, only the newest waits.
constexpr int kInputQueue = 1;
constexpr int kOutputQueue = 10;

constexpr double kTfPatience = 0.2;  // In seconds.

class Ros1Node {
 public:
  Ros1Node() {
    if (const std::string failure = logic_.prepare(); !failure.empty())
      ROS_WARN("%s", failure.c_str());
    if (!logic_.parameters().target_frame.empty())
      tf_listener_ = std::make_unique<tf2_ros::TransformListener>(tf_);
    serve<Identify>("identify",
                    [this](auto& in, auto& out) { fillObjects(logic_.identify(in), out); });
    serve<Search>("search", [this](auto& in, auto& out) { logic_.search(in, out); });
    serve<AddModel>("add_model", [this](auto& in, auto& out) { logic_.addModel(in, out); });
    serve<Teach>("teach", [this](auto& in, auto& out) { logic_.teach(in, out); });
    serve<RemoveModel>("remove_model",
                       [this](auto& in, auto& out) { logic_.removeModel(in, out); });
    subscribe<sensor_msgs::PointCloud2>("points", [this](const auto& cloud) {
      publish(logic_.takeCloud(*cloud, momentOf(cloud->header)), cloud->header);
    });
    subscribe<sensor_msgs::Image>("depth", [this](const auto& image) {
      publish(logic_.takeDepth(*image, momentOf(image->header)), image->header);
    });
    subscribe<sensor_msgs::Image>("color", [this](const auto& image) {
      complain(logic_.takeColor(*image, image->header.stamp.toSec()));
    });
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

  Moment momentOf(const std_msgs::Header& header) {
    const auto locate = [this, header](bool has_jumped) {
      const std::string& target = logic_.parameters().target_frame;
      // TF takes no data that is much older than its newest.
      if (has_jumped && !tf_.canTransform(target, header.frame_id, header.stamp))
        tf_.clear();
      const auto found =
          tf_.lookupTransform(target, header.frame_id, header.stamp, ros::Duration(kTfPatience));
      return poseOf(found.transform.translation, found.transform.rotation);
    };
    return {header.stamp.toSec(), header.frame_id, locate};
  }

  static void complain(const std::string& error) {
    if (!error.empty())
      ROS_ERROR_THROTTLE(5, "%s", error.c_str());
  }

  void publish(const Outcome& outcome, const std_msgs::Header& input) {
    complain(outcome.error);
    const std_msgs::Header header = outputHeader(input, logic_.parameters());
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
  NodeLogic logic_{
      visitParameters([this](const char* name, auto& value) { own_.getParam(name, value); })};
  tf2_ros::Buffer tf_;
  std::unique_ptr<tf2_ros::TransformListener> tf_listener_;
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
