#include "bindings.h"

#include <shapeseek/ingest/sources.h>
#include <shapeseek/io/scan_file.h>

namespace shapeseek::python {
namespace {

using Path = std::filesystem::path;

Shape readScanFile(const Path& path, const std::optional<std::array<double, 4>>& intrinsics,
                   const std::optional<Path>& camera, std::optional<double> depth_scale,
                   const std::optional<Path>& mask, std::optional<std::uint32_t> label,
                   std::size_t max_points, std::size_t max_triangles, bool rectified,
                   const UnitArgument& unit, const std::optional<Path>& color) {
  ScanFileOptions options;
  options.color_image = color.value_or("");
  options.is_rectified = rectified;
  options.unit = asUnit(unit);
  options.limits = {max_points, max_triangles};
  options.intrinsics = intrinsics;
  options.camera_file = camera.value_or("");
  options.depth_scale = depth_scale;
  options.mask = mask.value_or("");
  options.label = label;
  return readScan(path, options);
}

std::map<std::string, Shape> readPartsByName(const Path& path) {
  std::map<std::string, Shape> shapes;
  for (ShapePart& part : readParts(path))
    shapes[part.name] = std::move(part.shape);
  return shapes;
}

void writeShapeFile(const Path& path, const py::object& shape, bool ascii) {
  withoutGil([&, converted = asShape(shape)] { writeShape(path, *converted, {{}, ascii}); });
}

void bindSources(py::module_& module) {
  py::class_<Source>(module, "Source", "A file to be indexed, and the name of its model.")
      .def_readonly("path", &Source::path)
      .def_readonly("name", &Source::name)
      .def(py::pickle(
          [](const Source& s) { return std::tuple(s.path, Path(s.location), s.name, s.failure); },
          [](const std::tuple<Path, Path, std::string, std::string>& state) {
            const auto& [path, location, name, failure] = state;
            return Source{path, location, name, failure};
          }));
  module.def(
      "find_sources",
      [](const std::vector<Path>& paths, const std::vector<std::string>& exclude) {
        return findSources(paths, exclude).files;
      },
      "paths"_a, py::kw_only(), "exclude"_a = std::vector<std::string>(), ReleaseGil(),
      "The files given, and the 3D files below the folders given.");
}

}  // namespace

void bindFiles(py::module_& module) {
  const auto none = py::none();
  const ReadOptions limits;
  module.def("read_scan", readScanFile, "path"_a, py::kw_only(), "intrinsics"_a = none,
             "camera"_a = none, "depth_scale"_a = none, "mask"_a = none, "label"_a = none,
             "max_points"_a = limits.max_points, "max_triangles"_a = limits.max_triangles,
             "rectified"_a = false, "unit"_a = none, "color"_a = none, ReleaseGil(),
             "Reads a cloud, a mesh or a depth image.");
  module.def("read_parts", readPartsByName, "path"_a, ReleaseGil(),
             "Each different part of a STEP assembly, by its name.");
  module.def("write_shape", writeShapeFile, "path"_a, "shape"_a, py::kw_only(), "ascii"_a = false,
             "Writes a ply, pcd, off, obj, stl, xyz, csv or txt file.");
  bindSources(module);
}

}  // namespace shapeseek::python
