#pragma once

// All that the ROS 1 node and the ROS 2 component do, but for the wiring. Their messages have the
// same members, so what takes a message is a template. Threads may share it.

#include "color_history.h"
#include "sensor_data.h"

#include <shapeseek/identification/tracker.h>
#include <shapeseek/recognition/recognizer.h>
#include <shapeseek/teaching/teach.h>

namespace shapeseek::node {

struct Parameters {
  std::string database;
  std::string mode = "detect";  // Or "identify", for inputs that show one cut-out object.
  bool rectified = true;        // Whether the depth images are free of lens distortion.
  std::string frame_prefix = "shapeseek/";
  int threads = 0;
  double min_probability = 0;         // The library's own for a match and for a detection.
  std::string order = "probability";  // Of a scene's objects. Or "pick".
  bool track = true;                  // Whether a scene's objects are followed from frame to frame.
  int hidden_frames = static_cast<int>(TrackOptions().hidden_frames);
  std::string target_frame;  // For the poses, if not the input's.
};

// Calls `visit(name, value)` for each parameter.
template <typename Visit>
Parameters visitParameters(const Visit& visit) {
  Parameters parameters;
  visit("database", parameters.database);
  visit("mode", parameters.mode);
  visit("rectified", parameters.rectified);
  visit("frame_prefix", parameters.frame_prefix);
  visit("threads", parameters.threads);
  visit("min_probability", parameters.min_probability);
  visit("order", parameters.order);
  visit("track", parameters.track);
  visit("hidden_frames", parameters.hidden_frames);
  visit("target_frame", parameters.target_frame);
  return parameters;
}

// When and where an input of the stream was taken.
struct Moment {
  double stamp = 0;  // In seconds.
  std::string frame;
  // Looks the frame's pose in the target frame up, or throws. It is told if time has jumped back.
  std::function<Pose(bool has_jumped)> locate;
};

// From a geometry_msgs position or translation, and its quaternion.
template <typename Xyz, typename Quaternion>
Pose poseOf(const Xyz& position, const Quaternion& turn) {
  Pose pose(Eigen::Quaterniond(turn.w, turn.x, turn.y, turn.z).normalized());
  pose.translation() << position.x, position.y, position.z;
  return pose;
}

// A verified object.
struct Sighting {
  Detection best;
  bool is_ambiguous = false;
  Shape model = {};        // In its file's coordinates.
  std::string frame = {};  // For TF. Empty if it is ambiguous, of which TF could not warn.
};

// What became of one input.
struct Outcome {
  std::vector<Sighting> sightings;
  std::string error;
  std::string reason = {};  // As in Identification and Detections.
};

// Runs `job`, and returns the message of its failure, if any, so that the node goes on.
std::string failureOf(const std::function<void()>& job);

class NodeLogic {
 public:
  // Throws UsageError for parameters that make no sense.
  explicit NodeLogic(Parameters parameters);

  const Parameters& parameters() const { return parameters_; }

  // Loads the database, which the first input would otherwise wait for. Returns why it cannot.
  std::string prepare();

  template <typename PointCloud2>
  Outcome takeCloud(const PointCloud2& cloud, const Moment& moment) {
    return take([&] { return cloudShape(cloud); }, moment);
  }

  template <typename Image>
  Outcome takeDepth(const Image& image, const Moment& moment) {
    const auto decode = [&] {
      Shape cloud = decodeDepth(rasterOf(image, image.step), image.encoding, calibration(),
                                parameters_.rectified);
      colors_.paint(moment.stamp, cloud);
      return cloud;
    };
    return take(decode, moment);
  }

  // Returns why it cannot.
  template <typename Image>
  std::string takeColor(const Image& image, double stamp) {
    return failureOf([&] {
      colors_.add(stamp, image.width, decodeColors(rasterOf(image, image.step), image.encoding));
    });
  }

  void takeCalibration(CameraInfo camera);

  template <typename Request>
  Outcome identify(const Request& request) {
    return recognize(
        [&](const Cascades& cascades) { return identifyIn(cascades, cloudShape(request.cloud)); });
  }

  template <typename Request, typename Response>
  void search(const Request& request, Response& response) {
    response.error = failureOf([&] {
      SearchOptions options;
      if (request.top != 0)
        options.top = request.top;
      recognizer_.refresh();
      const SearchAnswer answer = recognizer_.search(cloudShape(request.cloud), options);
      for (const SearchResult& result : answer.results) {
        response.models.push_back(result.model);
        response.scores.push_back(result.score);
      }
    });
  }

  template <typename Request, typename Response>
  void addModel(const Request& request, Response& response) {
    response.error = failureOf([&] {
      recognizer_.addModels({{request.name, cloudShape(request.cloud, request.triangles)}},
                            request.replace);
    });
  }

  template <typename Request, typename Response>
  void teach(const Request& request, Response& response) {
    response.error = failureOf([&] {
      std::vector<TeachingView> views;
      for (const auto& cloud : request.views)
        views.push_back({"view " + std::to_string(views.size()), cloudShape(cloud)});
      if (!request.camera_poses.empty() && request.camera_poses.size() != views.size())
        throw UsageError("give the camera's pose for all views, or for none");
      for (std::size_t i = 0; i < request.camera_poses.size(); ++i)
        views[i].world_from_camera =
            poseOf(request.camera_poses[i].position, request.camera_poses[i].orientation);
      const TaughtModel taught = shapeseek::teach(views);
      recognizer_.addModels({{request.name, taught.model}}, request.replace);
      response.missing_sides = taught.missing_sides;
      for (const TaughtView& view : taught.views)
        response.reasons.push_back(view.reason);
    });
  }

  template <typename Request, typename Response>
  void removeModel(const Request& request, Response& response) {
    response.error = failureOf([&] { recognizer_.removeModels({request.name}); });
  }

 private:
  Outcome take(const std::function<Shape()>& decode, const Moment& moment);
  Outcome recognize(const std::function<Outcome(const Cascades&)>& query);
  Outcome identifyIn(const Cascades& cascades, const Shape& scan) const;
  Outcome detectIn(const Cascades& cascades, const Shape& scene);
  CameraInfo calibration() const;

  Parameters parameters_;
  Recognizer recognizer_;
  mutable std::mutex calibration_mutex_;
  std::optional<CameraInfo> calibration_;
  ColorHistory colors_;
  std::mutex stream_mutex_;  // For the next three.
  std::optional<Tracker> tracker_;
  double last_stamp_ = 0;
  std::string last_frame_;
};

}  // namespace shapeseek::node
