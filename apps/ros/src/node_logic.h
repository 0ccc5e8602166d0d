#pragma once

// All that the ROS 1 node and the ROS 2 component do, but for the wiring. Their messages have the
// same members, so what takes a message is a template. Threads may share it.

#include "sensor_data.h"

#include <shapeseek/recognition/recognizer.h>

namespace shapeseek::node {

struct Parameters {
  std::string database;
  std::string mode = "detect";  // Or "identify", for inputs that show one cut-out object.
  bool rectified = true;        // Whether the depth images are free of lens distortion.
  std::string frame_prefix = "shapeseek/";
  int threads = 0;
  double min_probability = 0;         // The library's own for a match and for a detection.
  std::string order = "probability";  // Of a scene's objects. Or "pick".
};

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
  Outcome takeCloud(const PointCloud2& cloud) {
    return recognize([&] { return cloudShape(cloud); }, parameters_.mode == "detect");
  }

  template <typename Image>
  Outcome takeDepth(const Image& image) {
    return recognize(
        [&] {
          return decodeDepth(rasterOf(image, image.step), image.encoding, calibration(),
                             parameters_.rectified);
        },
        parameters_.mode == "detect");
  }

  void takeCalibration(CameraInfo camera);

  template <typename Request>
  Outcome identify(const Request& request) {
    return recognize([&] { return cloudShape(request.cloud); }, false);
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
  void removeModel(const Request& request, Response& response) {
    response.error = failureOf([&] { recognizer_.removeModels({request.name}); });
  }

 private:
  Outcome recognize(const std::function<Shape()>& decode, bool is_scene);
  CameraInfo calibration() const;

  Parameters parameters_;
  Recognizer recognizer_;
  mutable std::mutex calibration_mutex_;
  std::optional<CameraInfo> calibration_;
};

}  // namespace shapeseek::node
