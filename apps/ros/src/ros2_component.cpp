#include "outputs.h"

#include <shapeseek/msg/recognized_objects.hpp>
#include <shapeseek/srv/add_model.hpp>
#include <shapeseek/srv/identify.hpp>
#include <shapeseek/srv/remove_model.hpp>
#include <shapeseek/srv/search.hpp>
#include <shapeseek/srv/teach.hpp>

#include <tf2_ros/buffer.h>
#include <tf2_ros/transform_listener.h>
#include <rclcpp/rclcpp.hpp>
#include <rclcpp_components/register_node_macro.hpp>
#include <sensor_msgs/msg/camera_info.hpp>
#include <sensor_msgs/msg/image.hpp>
#include <tf2_msgs/msg/tf_message.hpp>
#include <vision_msgs/msg/detection3_d_array.hpp>
#include <visualization_msgs/msg/marker_array.hpp>

namespace shapeseek::node {
namespace {

using tf2_msgs::msg::TFMessage;
using vision_msgs::msg::Detection3DArray;
using visualization_msgs::msg::MarkerArray;

constexpr int kOutputDepth = 10;
constexpr double kTfPatience = 0.2;  // In seconds.

Parameters declareParameters(rclcpp::Node& node) {
  rcl_interfaces::msg::ParameterDescriptor fixed;
  fixed.read_only = true;
  return visitParameters(
      [&](const char* name, auto& value) { value = node.declare_parameter(name, value, fixed); });
}

// Rivals are further hypotheses of one detection.
Detection3DArray detectionsOf(const Outcome& outcome, const std_msgs::msg::Header& header) {
  Detection3DArray message;
  message.header = header;
  for (const Sighting& sighting : outcome.sightings) {
    auto& detection = message.detections.emplace_back();
    detection.header = header;
    if (sighting.best.id)
      detection.id = std::to_string(*sighting.best.id);
    const auto [centre, sides] = placedBox(sighting);
    setPose(detection.bbox.center.position, detection.bbox.center.orientation, centre);
    setXyz(detection.bbox.size, sides);
    const auto add = [&](const Recognition& recognition) {
      auto& result = detection.results.emplace_back();
      result.hypothesis.class_id = recognition.model;
      result.hypothesis.score = recognition.probability;
      setPose(result.pose.pose.position, result.pose.pose.orientation,
              *recognition.scan_from_model);
    };
    add(sighting.best);
    detection.results.front().pose.covariance = sighting.best.covariance;
    std::for_each(sighting.best.rivals.begin(), sighting.best.rivals.end(), add);
  }
  return message;
}

}  // namespace

class Component : public rclcpp::Node {
 public:
  explicit Component(const rclcpp::NodeOptions& options) : Node("shapeseek", options) {
    if (const std::string failure = logic_.prepare(); !failure.empty())
      RCLCPP_WARN(get_logger(), "%s", failure.c_str());
    if (!logic_.parameters().target_frame.empty())
      tf_listener_ = std::make_unique<tf2_ros::TransformListener>(tf_, this);
    serve<srv::Identify>("~/identify",
                         [this](auto& in, auto& out) { fillObjects(logic_.identify(in), out); });
    serve<srv::Search>("~/search", [this](auto& in, auto& out) { logic_.search(in, out); });
    serve<srv::AddModel>("~/add_model", [this](auto& in, auto& out) { logic_.addModel(in, out); });
    serve<srv::Teach>("~/teach", [this](auto& in, auto& out) { logic_.teach(in, out); });
    serve<srv::RemoveModel>("~/remove_model",
                            [this](auto& in, auto& out) { logic_.removeModel(in, out); });
    subscribe<sensor_msgs::msg::CameraInfo>("camera_info", [this](const auto& info) {
      logic_.takeCalibration(cameraInfoOf(info, info.k.data(), info.p.data(), info.d));
    });
    subscribe<sensor_msgs::msg::Image>("color", [this](const auto& image) {
      complain(logic_.takeColor(image, rclcpp::Time(image.header.stamp).seconds()));
    });
    subscribe<sensor_msgs::msg::PointCloud2>("points", [this](const auto& cloud) {
      publish(logic_.takeCloud(cloud, momentOf(cloud.header)), cloud.header);
    });
    subscribe<sensor_msgs::msg::Image>("depth", [this](const auto& image) {
      publish(logic_.takeDepth(image, momentOf(image.header)), image.header);
    });
  }

 private:
  // While one input is worked on, only the newest waits.
  template <typename Message>
  void subscribe(const std::string& topic, const std::function<void(const Message&)>& take) {
    subscriptions_.push_back(
        create_subscription<Message>(topic, rclcpp::SensorDataQoS().keep_last(1), take));
  }

  template <typename Service, typename Answer>
  void serve(const std::string& name, const Answer& answer) {
    services_.push_back(create_service<Service>(
        name,
        [answer](typename Service::Request::SharedPtr request,
                 typename Service::Response::SharedPtr response) { answer(*request, *response); }));
  }

  Moment momentOf(const std_msgs::msg::Header& header) {
    const auto locate = [this, header](bool has_jumped) {
      const std::string& target = logic_.parameters().target_frame;
      const tf2::TimePoint time = tf2_ros::fromMsg(header.stamp);
      // TF takes no data that is much older than its newest.
      if (has_jumped && !tf_.canTransform(target, header.frame_id, time))
        tf_.clear();
      const auto found =
          tf_.lookupTransform(target, header.frame_id, time, tf2::durationFromSec(kTfPatience));
      return poseOf(found.transform.translation, found.transform.rotation);
    };
    return {rclcpp::Time(header.stamp).seconds(), header.frame_id, locate};
  }

  void complain(const std::string& error) {
    if (!error.empty())
      RCLCPP_ERROR_THROTTLE(get_logger(), *get_clock(), 5000, "%s", error.c_str());
  }

  void publish(const Outcome& outcome, const std_msgs::msg::Header& input) {
    complain(outcome.error);
    const std_msgs::msg::Header header = outputHeader(input, logic_.parameters());
    if (outcome.error.empty())
      detections_->publish(detectionsOf(outcome, header));
    if (const auto frames = transformsOf<TFMessage>(outcome, header); !frames.transforms.empty())
      frames_->publish(frames);
    msg::RecognizedObjects objects;
    objects.header = header;
    fillObjects(outcome, objects);
    objects_->publish(objects);
    if (markers_->get_subscription_count() > 0)
      markers_->publish(markersOf<MarkerArray>(outcome, header));
  }

  template <typename Message>
  using Output = typename rclcpp::Publisher<Message>::SharedPtr;

  NodeLogic logic_{declareParameters(*this)};
  tf2_ros::Buffer tf_{get_clock()};
  std::unique_ptr<tf2_ros::TransformListener> tf_listener_;
  Output<msg::RecognizedObjects> objects_ =
      create_publisher<msg::RecognizedObjects>("~/objects", kOutputDepth);
  Output<Detection3DArray> detections_ =
      create_publisher<Detection3DArray>("~/detections", kOutputDepth);
  Output<MarkerArray> markers_ = create_publisher<MarkerArray>("~/markers", kOutputDepth);
  Output<TFMessage> frames_ = create_publisher<TFMessage>("/tf", kOutputDepth);
  std::vector<rclcpp::SubscriptionBase::SharedPtr> subscriptions_;
  std::vector<rclcpp::ServiceBase::SharedPtr> services_;
};

}  // namespace shapeseek::node

RCLCPP_COMPONENTS_REGISTER_NODE(shapeseek::node::Component)
