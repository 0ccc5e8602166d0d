#include "bindings.h"

#include <shapeseek/common/error.h>
#include <shapeseek/teaching/teach.h>

namespace shapeseek::python {
namespace {

TaughtModel teachFrom(const std::vector<py::object>& frames,
                      const std::optional<std::vector<Doubles>>& poses) {
  if (poses && poses->size() != frames.size())
    throw UsageError("there must be one pose for each view");
  std::vector<TeachingView> views;
  for (std::size_t i = 0; i < frames.size(); ++i) {
    views.push_back({"view " + std::to_string(i), *asShape(frames[i])});
    if (poses)
      views.back().world_from_camera = asPose((*poses)[i]);
  }
  return withoutGil([&] { return teach(views); });
}

}  // namespace

void bindTeaching(py::module_& module) {
  py::class_<TaughtView>(module, "TaughtView")
      .def_property_readonly("scan_from_model",
                             [](const TaughtView& view) { return poseArray(view.scan_from_model); })
      .def_readonly("reason", &TaughtView::reason);
  py::class_<TaughtModel>(module, "TaughtModel")
      .def_property_readonly("model", [](const TaughtModel& taught) { return taught.model; })
      .def_readonly("views", &TaughtModel::views)
      .def_readonly("missing_sides", &TaughtModel::missing_sides);
  module.def(
      "teach", teachFrom, "views"_a, py::kw_only(), "camera_poses"_a = py::none(),
      "Fuses depth frames of an object on a table into a model, for Recognizer.add_model().");
}

}  // namespace shapeseek::python
