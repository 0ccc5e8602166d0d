#include "bindings.h"

#include <shapeseek/identification/tracker.h>
#include <shapeseek/recognition/recognizer.h>

namespace shapeseek::python {
namespace {

// It follows the recognizer's changes, and Python's threads take turns.
class SharedTracker {
 public:
  SharedTracker(const Recognizer& recognizer, std::size_t hidden_frames)
      : recognizer_(recognizer), tracker_(recognizer.cascades()->identifier(), {hidden_frames}) {}

  Detections track(const py::object& frame, const std::optional<Doubles>& world_from_camera,
                   const std::optional<Names>& among, const Metadata& where,
                   std::optional<double> time_budget, double min_probability,
                   const std::string& order) {
    DetectOptions options{{}, time_budget, {}, min_probability, detectionOrderNamed(order)};
    Detections answer;
    withoutGil([&, shape = asShape(frame), pose = world_from_camera.transform(asPose)] {
      options.filter = filterOf(recognizer_, among, where);
      const std::lock_guard lock(mutex_);
      tracker_.setIdentifier(recognizer_.cascades()->identifier());
      withThreads(recognizer_.options().threads, [&] {
        answer = pose ? tracker_.track(*shape, *pose, options) : tracker_.track(*shape, options);
      });
    });
    return answer;
  }

  void reset() {
    const std::lock_guard lock(mutex_);
    tracker_.reset();
  }

 private:
  const Recognizer& recognizer_;
  Tracker tracker_;
  std::mutex mutex_;
};

}  // namespace

void bindTracker(py::module_& module) {
  const auto none = py::none();
  py::class_<SharedTracker>(module, "Tracker",
                            "Detection in one camera's frames, with an id for each object.")
      .def(py::init([](const Recognizer& recognizer, std::size_t hidden_frames) {
             return withoutGil(
                 [&] { return std::make_unique<SharedTracker>(recognizer, hidden_frames); });
           }),
           "recognizer"_a, py::kw_only(), "hidden_frames"_a = TrackOptions().hidden_frames,
           py::keep_alive<1, 2>())
      .def("track", &SharedTracker::track, "frame"_a, py::kw_only(), "world_from_camera"_a = none,
           "among"_a = none, "where"_a = Metadata(), "time_budget"_a = none,
           "min_probability"_a = kDetectionProbability, "order"_a = "probability",
           "The objects in the next frame; with the camera's pose, in the world's frame.")
      .def("reset", &SharedTracker::reset, ReleaseGil(), "Forgets all objects.");
}

}  // namespace shapeseek::python
