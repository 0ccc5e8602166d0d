// The ROS 2 component, loaded into a container in another process. Run it with `colcon test`.

#include <shapeseek/recognition/recognizer.h>
#include <shapeseek/synthetic/parts.h>
#include <shapeseek/synthetic/scenes.h>
#include <shapeseek/msg/recognized_objects.hpp>
#include <shapeseek/srv/add_model.hpp>
#include <shapeseek/srv/identify.hpp>
#include <shapeseek/srv/remove_model.hpp>
#include <shapeseek/srv/search.hpp>

#include <gmock/gmock.h>
#include <spawn.h>
#include <sys/wait.h>
#include <composition_interfaces/srv/load_node.hpp>
#include <rclcpp/rclcpp.hpp>
#include <sensor_msgs/msg/camera_info.hpp>
#include <sensor_msgs/msg/image.hpp>
#include <tf2_msgs/msg/tf_message.hpp>
#include <vision_msgs/msg/detection3_d_array.hpp>
#include <visualization_msgs/msg/marker_array.hpp>

namespace shapeseek {
namespace {

using namespace std::chrono_literals;
using sensor_msgs::msg::PointCloud2;
using testing::HasSubstr;

constexpr auto kPatience = 60s;

template <typename T>
std::vector<std::uint8_t> bytesOf(const std::vector<T>& values) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(values.data());
  return {bytes, bytes + values.size() * sizeof(T)};
}

PointCloud2 cloudOf(const Shape& shape, int second = 1) {
  PointCloud2 cloud;
  cloud.header.stamp.sec = second;
  cloud.header.frame_id = "camera";
  for (const std::uint32_t axis : {0, 1, 2})
    cloud.fields.emplace_back().set__name({"xyz"[axis]}).set__offset(4 * axis).set__datatype(7);
  cloud.set__height(1).set__width(shape.points.size()).set__point_step(12);
  return cloud.set__row_step(12 * cloud.width).set__data(bytesOf(shape.points));
}

class Ros2 : public testing::Test {
 protected:
  void SetUp() override {
    rclcpp::init(0, nullptr);
    node_ = std::make_shared<rclcpp::Node>("test");
    std::filesystem::remove(database_);
    Recognizer(database_).addModels(
        {{"bracket", makePart("bracket", 0).mesh}, {"figure", makePart("figure", 0).mesh}});
    std::string program = SHAPESEEK_CONTAINER;
    std::array<char*, 2> words{program.data(), nullptr};
    ASSERT_EQ(posix_spawn(&container_, words[0], nullptr, nullptr, words.data(), environ), 0);
  }

  void TearDown() override {
    if (container_ > 0 && kill(container_, SIGTERM) == 0)
      waitpid(container_, nullptr, 0);
    rclcpp::shutdown();
  }

  void load(const std::string& mode) {
    composition_interfaces::srv::LoadNode::Request request;
    request.set__package_name("shapeseek").set__plugin_name("shapeseek::node::Component");
    request.parameters = {rclcpp::Parameter("database", database_).to_parameter_msg(),
                          rclcpp::Parameter("mode", mode).to_parameter_msg()};
    ASSERT_EQ(call<composition_interfaces::srv::LoadNode>("/ComponentManager/_container/load_node",
                                                          request)
                  .error_message,
              "");
  }

  template <typename Service>
  typename Service::Response call(const std::string& name, typename Service::Request request) {
    const auto client = node_->create_client<Service>(name);
    spinUntil([&] { return client->service_is_ready(); });
    auto future = client->async_send_request(std::make_shared<decltype(request)>(request));
    spinUntil([&] { return future.wait_for(0s) == std::future_status::ready; });
    return *future.get();
  }

  template <typename Message>
  std::shared_ptr<std::vector<Message>> listen(const std::string& topic) {
    const auto inbox = std::make_shared<std::vector<Message>>();
    const auto subscription = node_->create_subscription<Message>(
        topic, 100, [inbox](const Message& message) { inbox->push_back(message); });
    spinUntil([&] { return subscription->get_publisher_count() > 0; });
    subscriptions_.push_back(subscription);
    return inbox;
  }

  // Publishes as a sensor does, best effort and again and again, until `is_done`.
  template <typename Message>
  void stream(const std::string& topic, const Message& message,
              const std::function<bool()>& is_done) {
    const auto publisher = node_->create_publisher<Message>(topic, rclcpp::SensorDataQoS());
    const auto timer = node_->create_wall_timer(100ms, [&] { publisher->publish(message); });
    spinUntil(is_done);
  }

  void spinUntil(const std::function<bool()>& is_done) {
    const auto deadline = std::chrono::steady_clock::now() + kPatience;
    for (; !is_done(); rclcpp::spin_some(node_), std::this_thread::sleep_for(1ms)) {
      if (std::chrono::steady_clock::now() > deadline)
        throw std::runtime_error("no answer came");
    }
  }

  std::string database_ = std::filesystem::absolute("test_ros2.db");
  rclcpp::Node::SharedPtr node_;
  std::vector<rclcpp::SubscriptionBase::SharedPtr> subscriptions_;
  pid_t container_ = 0;
};

TEST_F(Ros2, ABadCloudGetsAnErrorAndTheNextADetection) {
  load("identify");
  const auto objects = listen<msg::RecognizedObjects>("/shapeseek/objects");
  const auto detections = listen<vision_msgs::msg::Detection3DArray>("/shapeseek/detections");
  const auto markers = listen<visualization_msgs::msg::MarkerArray>("/shapeseek/markers");
  const auto frames = listen<tf2_msgs::msg::TFMessage>("/tf");
  const VirtualScan scan = scanShape(makePart("figure", 0).mesh);
  stream("/points", cloudOf(scan.cloud).set__height(2), [&] { return !objects->empty(); });
  EXPECT_THAT(objects->front().error, HasSubstr("cannot hold"));

  stream("/points", cloudOf(scan.cloud, 2), [&] {
    return !detections->empty() && !frames->empty() && !markers->empty() &&
           markers->back().markers.size() == 3;
  });
  EXPECT_EQ(detections->front().header, cloudOf(scan.cloud, 2).header);
  const auto& [hypothesis, pose] = detections->front().detections.at(0).results.at(0);
  EXPECT_EQ(hypothesis.class_id, "figure");
  const auto& [x, y, z] = pose.pose.position;
  EXPECT_LT((Eigen::Vector3d(x, y, z) - scan.scan_from_model.translation()).norm(), 0.005);
  EXPECT_EQ(frames->front().transforms.at(0).child_frame_id, "shapeseek/figure_0");
}

TEST_F(Ros2, ADepthImageGivesEveryObject) {
  load("detect");
  const auto objects = listen<msg::RecognizedObjects>("/shapeseek/objects");
  const Scene scene = makeScene({makePart("bracket", 0).mesh, makePart("figure", 0).mesh});
  std::vector<float> depths;
  for (const Eigen::Vector3f& point : scene.cloud.points)
    depths.push_back(point.z());
  sensor_msgs::msg::Image image;
  image.set__width(640).set__height(480).set__encoding("32FC1").set__step(4 * 640);
  sensor_msgs::msg::CameraInfo info;
  info.set__width(640).set__height(480).set__k({525, 0, 319.5, 0, 525, 239.5, 0, 0, 1});
  const auto infos =
      node_->create_publisher<decltype(info)>("/camera_info", rclcpp::SensorDataQoS());
  const auto timer = node_->create_wall_timer(100ms, [&] { infos->publish(info); });
  stream("/depth", image.set__data(bytesOf(depths)),
         [&] { return !objects->empty() && objects->back().error.empty(); });
  std::vector<std::string> names;
  for (const auto& object : objects->back().objects)
    names.push_back(object.model);
  EXPECT_THAT(names, testing::UnorderedElementsAre("bracket", "figure"));
}

TEST_F(Ros2, ServicesAddIdentifySearchAndRemove) {
  load("detect");
  const Shape lever = makePart("lever", 0).mesh;
  auto add = srv::AddModel::Request().set__name("lever").set__cloud(cloudOf(lever));
  for (const Triangle& triangle : lever.triangles)
    add.triangles.insert(add.triangles.end(), triangle.begin(), triangle.end());
  EXPECT_EQ(call<srv::AddModel>("/shapeseek/add_model", add).error, "");
  const auto identify = srv::Identify::Request().set__cloud(cloudOf(scanShape(lever).cloud));
  EXPECT_EQ(call<srv::Identify>("/shapeseek/identify", identify).objects.at(0).model, "lever");
  const auto search = srv::Search::Request().set__cloud(identify.cloud).set__top(2);
  EXPECT_EQ(call<srv::Search>("/shapeseek/search", search).models.size(), 2);
  const auto remove = srv::RemoveModel::Request().set__name("lever");
  EXPECT_EQ(call<srv::RemoveModel>("/shapeseek/remove_model", remove).error, "");
  EXPECT_THAT(call<srv::RemoveModel>("/shapeseek/remove_model", remove).error, HasSubstr("lever"));
}

}  // namespace
}  // namespace shapeseek
