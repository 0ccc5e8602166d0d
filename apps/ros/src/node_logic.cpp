#include "node_logic.h"

#include <shapeseek/identification/detector.h>

#include <span>

namespace shapeseek::node {
namespace {

RecognizerOptions checkedOptions(const Parameters& parameters) {
  if (parameters.database.empty())
    throw UsageError("set the parameter 'database' to the path of a database");
  if (parameters.mode != "detect" && parameters.mode != "identify")
    throw UsageError("the parameter 'mode' is detect or identify, not '" + parameters.mode + "'");
  if (parameters.threads < 0)
    throw UsageError("the parameter 'threads' is a count, or 0 for all");
  if (parameters.min_probability != 0)
    checkMinProbability(parameters.min_probability);
  detectionOrderNamed(parameters.order);
  RecognizerOptions options;
  options.threads = parameters.threads;
  return options;
}

Outcome identifyCutOut(const Cascades& cascades, const Shape& scan, const Parameters& parameters) {
  IdentifyOptions options;
  if (parameters.min_probability != 0)
    options.min_probability = parameters.min_probability;
  const Identification answer = cascades.identifier()->identify(scan, options);
  Outcome outcome;
  outcome.reason = answer.reason;
  if (answer.match || answer.ambiguous) {
    const auto rivals = std::span(answer.results).subspan(1, answer.rivals);
    outcome.sightings.push_back(
        {{answer.results[0], {}, {rivals.begin(), rivals.end()}}, answer.ambiguous});
  }
  return outcome;
}

Outcome detectInScene(const Cascades& cascades, const Shape& scene, const Parameters& parameters) {
  DetectOptions options;
  options.order = detectionOrderNamed(parameters.order);
  if (parameters.min_probability != 0)
    options.min_probability = parameters.min_probability;
  const Detections answer = Detector(cascades.identifier()).detect(scene, options);
  Outcome outcome;
  outcome.reason = answer.reason;
  for (const Detection& object : answer.results)
    outcome.sightings.push_back({object, !object.rivals.empty()});
  return outcome;
}

// The copies of one model are numbered from 0.
void nameFrames(const std::string& prefix, std::vector<Sighting>& sightings) {
  std::map<std::string, int> copies;
  for (Sighting& sighting : sightings) {
    std::string name = sighting.best.model;
    std::replace(name.begin(), name.end(), ' ', '_');
    if (!sighting.is_ambiguous)
      sighting.frame = prefix + name + '_' + std::to_string(copies[name]++);
  }
}

}  // namespace

std::string failureOf(const std::function<void()>& job) {
  try {
    job();
    return {};
  } catch (const std::exception& error) {
    return error.what();
  }
}

NodeLogic::NodeLogic(Parameters parameters)
    : parameters_(std::move(parameters)),
      recognizer_(parameters_.database, checkedOptions(parameters_)) {}

std::string NodeLogic::prepare() {
  return failureOf([&] { recognizer_.cascades()->identifier(); });
}

void NodeLogic::takeCalibration(CameraInfo camera) {
  const std::lock_guard lock(calibration_mutex_);
  calibration_ = std::move(camera);
}

CameraInfo NodeLogic::calibration() const {
  const std::lock_guard lock(calibration_mutex_);
  if (!calibration_)
    throw InputError("a depth image needs a CameraInfo, and none has come on camera_info yet");
  return *calibration_;
}

Outcome NodeLogic::recognize(const std::function<Shape()>& decode, bool is_scene) {
  Outcome outcome;
  outcome.error = failureOf([&] {
    const Shape input = decode();
    recognizer_.refresh();
    const Cascades::ConstPtr cascades = recognizer_.cascades();
    withThreads(parameters_.threads, [&] {
      outcome = (is_scene ? detectInScene : identifyCutOut)(*cascades, input, parameters_);
    });
    for (Sighting& sighting : outcome.sightings)
      sighting.model = cascades->collection()->shapeOf(sighting.best.model);
    nameFrames(parameters_.frame_prefix, outcome.sightings);
  });
  return outcome;
}

}  // namespace shapeseek::node
