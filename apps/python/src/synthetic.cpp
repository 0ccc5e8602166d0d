#include "bindings.h"

#include <shapeseek/synthetic/parts.h>
#include <shapeseek/synthetic/scenes.h>

namespace shapeseek::python {
namespace {

std::pair<Shape, py::object> simulateScan(const py::object& model, float noise, std::uint64_t seed,
                                          const std::optional<std::string>& sensor_kind) {
  ScanOptions options;
  options.sensor_kind = sensor_kind.transform(sensorKindNamed);
  options.faults.noise = noise;
  options.seed = seed;
  VirtualScan scan = withoutGil([&, shape = asShape(model)] { return scanShape(*shape, options); });
  return {std::move(scan.cloud), poseArray(scan.scan_from_model)};
}

std::pair<Shape, py::list> simulateScene(const std::vector<py::object>& models,
                                         std::uint64_t seed) {
  std::vector<Shape> meshes(models.size());
  std::transform(models.begin(), models.end(), meshes.begin(),
                 [](const py::object& model) { return *asShape(model); });
  SceneOptions options;
  options.seed = seed;
  Scene scene = withoutGil([&] { return makeScene(meshes, options); });
  py::list poses;
  for (const SceneObject& object : scene.objects)
    poses.append(poseArray(object.scene_from_model));
  return {std::move(scene.cloud), poses};
}

}  // namespace

void bindSynthetic(py::module_& module) {
  module.def(
      "make_part",
      [](const std::string& family, std::size_t member) { return makePart(family, member).mesh; },
      "family"_a, "member"_a = 0, ReleaseGil(), "A generated mesh, such as a 'gear', in metres.");
  module.def("simulate_scan", simulateScan, "model"_a, py::kw_only(), "noise"_a = 0, "seed"_a = 0,
             "sensor_kind"_a = py::none(),
             "One view of a model from a random side, and the model's true pose in it.");
  module.def("simulate_scene", simulateScene, "models"_a, py::kw_only(), "seed"_a = 0,
             "A depth frame of meshes in metres on a table, and their true poses.");
}

}  // namespace shapeseek::python
