#include "node_logic.h"

#include <shapeseek/identification/detector.h>

#include <span>
#include <utility>

namespace shapeseek::node {
namespace {

RecognizerOptions checkedOptions(const Parameters& parameters) {
  if (parameters.database.empty())
    throw UsageError("set the parameter 'database' to the path of a database");
  if (parameters.mode != "detect" && parameters.mode != "identify")
    throw UsageError("the parameter 'mode' is detect or identify, not '" + parameters.mode + "'");
  if (parameters.threads < 0)
    throw UsageError("the parameter 'threads' is a count, or 0 for all");
  if (parameters.hidden_frames < 0)
    throw UsageError("the parameter 'hidden_frames' is a count");
  if (parameters.min_probability != 0)
    checkMinProbability(parameters.min_probability);
  detectionOrderNamed(parameters.order);
  RecognizerOptions options;
  options.threads = parameters.threads;
  return options;
}

// By their ids. Without those, the copies of one model are numbered from 0.
void nameFrames(const std::string& prefix, std::vector<Sighting>& sightings) {
  std::map<std::string, std::uint64_t> copies;
  for (Sighting& sighting : sightings) {
    std::string name = sighting.best.model;
    std::replace(name.begin(), name.end(), ' ', '_');
    if (!sighting.is_ambiguous)
      sighting.frame =
          prefix + name + '_' + std::to_string(sighting.best.id.value_or(copies[name]++));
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

Outcome NodeLogic::identifyIn(const Cascades& cascades, const Shape& scan) const {
  IdentifyOptions options;
  if (parameters_.min_probability != 0)
    options.min_probability = parameters_.min_probability;
  const Identification answer = cascades.identifier()->identify(scan, options);
  Outcome outcome;
  outcome.reason = answer.reason;
  if (answer.match || answer.ambiguous || answer.differs) {
    const auto rivals = std::span(answer.results).subspan(1, answer.rivals);
    outcome.sightings.push_back(
        {{answer.results[0], {}, {rivals.begin(), rivals.end()}}, !answer.match});
  }
  return outcome;
}

Outcome NodeLogic::detectIn(const Cascades& cascades, const Shape& scene) {
  DetectOptions options;
  options.order = detectionOrderNamed(parameters_.order);
  if (parameters_.min_probability != 0)
    options.min_probability = parameters_.min_probability;
  if (tracker_)
    tracker_->setIdentifier(cascades.identifier());
  else if (parameters_.track)
    tracker_.emplace(cascades.identifier(),
                     TrackOptions{static_cast<std::size_t>(parameters_.hidden_frames)});
  const Detections answer = tracker_ ? tracker_->track(scene, options)
                                     : Detector(cascades.identifier()).detect(scene, options);
  Outcome outcome;
  outcome.reason = answer.reason;
  for (const Detection& object : answer.results)
    outcome.sightings.push_back({object, !object.rivals.empty()});
  return outcome;
}

Outcome NodeLogic::take(const std::function<Shape()>& decode, const Moment& moment) {
  const std::lock_guard lock(stream_mutex_);
  const bool has_jumped = moment.stamp < std::exchange(last_stamp_, moment.stamp);
  if (const bool is_another = std::exchange(last_frame_, moment.frame) != moment.frame;
      tracker_ && (has_jumped || is_another))
    tracker_->reset();
  return recognize([&](const Cascades& cascades) {
    Shape input = decode();
    if (!parameters_.target_frame.empty()) {
      input.sensor = Pose::Identity();
      input = transformed(std::move(input), moment.locate(has_jumped));
    }
    return parameters_.mode == "detect" ? detectIn(cascades, input) : identifyIn(cascades, input);
  });
}

Outcome NodeLogic::recognize(const std::function<Outcome(const Cascades&)>& query) {
  Outcome outcome;
  outcome.error = failureOf([&] {
    recognizer_.refresh();
    const Cascades::ConstPtr cascades = recognizer_.cascades();
    withThreads(parameters_.threads, [&] { outcome = query(*cascades); });
    for (Sighting& sighting : outcome.sightings)
      sighting.model = cascades->collection()->shapeOf(sighting.best.model);
    nameFrames(parameters_.frame_prefix, outcome.sightings);
  });
  return outcome;
}

}  // namespace shapeseek::node
