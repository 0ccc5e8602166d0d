// Shapes and poses, from and to NumPy's arrays.

#include "bindings.h"
#include "io/shape_builder.h"

#include <shapeseek/common/error.h>
#include <shapeseek/common/unit.h>
#include <shapeseek/geometry/lens.h>

namespace shapeseek::python {
namespace {

using RowMajor4d = Eigen::Matrix<double, 4, 4, Eigen::RowMajor>;

std::size_t countTriples(const Doubles& array, const std::string& name) {
  if (array.size() > 0 &&
      (array.ndim() < 2 || array.ndim() > 3 || array.shape(array.ndim() - 1) != 3)) {
    throw InputError(name + " must have the shape (N, 3), not " +
                     std::string(py::str(array.attr("shape"))));
  }
  return array.size() / 3;
}

Shape shapeOfArrays(const Doubles& points, const std::optional<Doubles>& triangles,
                    const std::optional<Doubles>& normals) {
  const std::size_t count = countTriples(points, "points");
  const std::size_t faces = triangles ? countTriples(*triangles, "triangles") : 0;
  if (normals && countTriples(*normals, "normals") != count)
    throw InputError("there must be one normal for each point");
  io::ShapeBuilder builder({count, faces});
  builder.expect(count, faces, count + faces);
  for (std::size_t i = 0; i < count; ++i) {
    builder.addPoint(Eigen::Vector3d(points.data() + 3 * i));
    if (normals)
      builder.addNormal(Eigen::Vector3d(normals->data() + 3 * i));
  }
  for (std::size_t i = 0; i < faces; ++i) {
    for (std::size_t k = 0; k < 3; ++k)
      builder.addCorner(triangles->data()[3 * i + k]);
    builder.endFace();
  }
  Shape shape = builder.finishEvenIfEmpty();
  shape.width = points.ndim() == 3 ? points.shape(1) : 0;
  return shape;
}

// Bytes, or floats from 0 to 1 as Open3D has them. An alpha channel is ignored.
std::vector<Color> colorsOf(const py::object& object, std::size_t count) {
  const Doubles values(object);
  const std::size_t channels = values.ndim() > 1 ? values.shape(values.ndim() - 1) : 0;
  if ((channels != 3 && channels != 4) || values.size() / channels != count)
    throw InputError("there must be one colour for each point, as red, green and blue");
  const bool is_share = std::all_of(values.data(), values.data() + values.size(),
                                    [](double value) { return !(value > 1.5); });
  std::vector<Color> colors(count);
  for (std::size_t i = 0; i < count; ++i)
    colors[i] = roundColor(Eigen::Array3d(values.data() + channels * i).cast<float>() *
                           (is_share ? 255 : 1));
  return colors;
}

// Those of Open3D's clouds and meshes, and of trimesh's.
void addOwnColors(const py::object& object, Shape& shape) {
  const py::object visual = py::getattr(object, "visual", py::none());
  const bool has_visual = py::getattr(visual, "kind", py::none()).equal(py::str("vertex"));
  for (const char* name : {"colors", "vertex_colors"}) {
    if (const py::object colors = py::getattr(has_visual ? visual : object, name, py::none());
        !colors.is_none() && py::len(colors) == shape.points.size())
      shape.colors = colorsOf(colors, shape.points.size());
  }
}

Shape shapeOfObject(const py::object& object) {
  if (py::isinstance<Shape>(object))
    return object.cast<Shape>();
  if (py::isinstance<py::str>(object) || py::hasattr(object, "__fspath__"))
    throw py::type_error("this takes a shape, not a path; read the file with read_scan()");
  const auto array = [&](std::initializer_list<const char*> names) -> std::optional<Doubles> {
    for (const char* name : names) {
      if (const py::object member = py::getattr(object, name, py::none());
          !member.is_none() && py::len(member) > 0)
        return Doubles(member);
    }
    return std::nullopt;
  };
  if (const std::optional<Doubles> points = array({"vertices", "points"})) {
    Shape shape = shapeOfArrays(*points, array({"faces", "triangles"}), array({"normals"}));
    addOwnColors(object, shape);
    return shape;
  }
  return shapeOfArrays(Doubles(object), {}, {});
}

Shape makeShape(const py::object& points, const std::optional<Doubles>& triangles,
                const std::optional<Doubles>& normals, const UnitArgument& unit,
                const std::optional<Doubles>& sensor, const py::object& colors) {
  Shape shape = triangles || normals ? shapeOfArrays(Doubles(points), triangles, normals)
                                     : shapeOfObject(points);
  if (unit)
    shape.unit = asUnit(unit);
  if (sensor)
    shape.sensor = asPose(*sensor);
  if (!colors.is_none()) {
    shape.colors = colorsOf(colors, shape.points.size());
    shape.texels = {};
  }
  return shape;
}

Shape shapeOfDepths(const Doubles& depth, const std::array<double, 4>& intrinsics, double scale,
                    const py::object& colors) {
  if (depth.ndim() != 2 || depth.size() == 0)
    throw InputError("a depth image must have the shape (height, width)");
  std::vector<float> metres(depth.size());
  std::transform(depth.data(), depth.data() + depth.size(), metres.begin(),
                 [&](double value) { return static_cast<float>(value * scale); });
  Shape cloud = Lens(intrinsics).unproject(metres, depth.shape(1));
  cloud.unit = 1;
  if (!colors.is_none())
    cloud.colors = colorsOf(colors, cloud.points.size());
  return cloud;
}

}  // namespace

ShapePtr asShape(const py::object& object) {
  return py::isinstance<Shape>(object) ? object.cast<ShapePtr>()
                                       : std::make_shared<Shape>(shapeOfObject(object));
}

std::optional<double> asUnit(const UnitArgument& unit) {
  if (!unit)
    return std::nullopt;
  if (const auto* name = std::get_if<std::string>(&*unit))
    return metresPerUnit(*name);
  if (const double metres = std::get<double>(*unit); std::isnormal(metres) && metres > 0)
    return metres;
  throw UsageError("a unit is a positive number of metres, or a symbol such as 'mm'");
}

Pose asPose(const Doubles& matrix) {
  if (matrix.ndim() == 2 && matrix.shape(0) == 4 && matrix.shape(1) == 4) {
    const RowMajor4d values(matrix.data());
    const Eigen::Matrix3d rotation = values.topLeftCorner<3, 3>();
    if (values.allFinite() && rotation.isUnitary(1e-3) && rotation.determinant() > 0 &&
        values.row(3).isApprox(Eigen::RowVector4d::UnitW()))
      return Pose(values);
  }
  throw UsageError("a pose is a rigid 4 x 4 matrix, with the translation in its last column");
}

py::object poseArray(const std::optional<Pose>& pose) {
  if (!pose)
    return py::none();
  return Doubles({4, 4}, RowMajor4d(pose->matrix()).data());
}

Doubles pointArray(const Points& points, const Eigen::Vector3d& origin, double scale) {
  Doubles array({points.size(), std::size_t{3}});
  double* values = array.mutable_data();
  for (std::size_t i = 0; i < points.size(); ++i)
    Eigen::Vector3d::Map(values + 3 * i) = origin + scale * points[i].cast<double>();
  return array;
}

void bindShape(py::module_& module) {
  const auto none = py::none();
  py::class_<Shape, ShapePtr>(module, "Shape", "A mesh or a point cloud. It never changes.")
      .def(py::init(&makeShape), "points"_a, "triangles"_a = none, py::kw_only(),
           "normals"_a = none, "unit"_a = none, "sensor"_a = none, "colors"_a = none)
      .def_static("from_depth", shapeOfDepths, "depth"_a, "intrinsics"_a, "depth_scale"_a,
                  py::kw_only(), "colors"_a = none,
                  "The organized cloud of a depth image, with depth_scale metres to a step.")
      .def_property_readonly("points",
                             [](const Shape& s) { return pointArray(s.points, s.origin); })
      .def_property_readonly("normals", [](const Shape& s) { return pointArray(s.normals); })
      .def_property_readonly("triangles",
                             [](const Shape& s) {
                               return py::array_t<std::uint32_t>(
                                   {s.triangles.size(), std::size_t{3}},
                                   reinterpret_cast<const std::uint32_t*>(s.triangles.data()));
                             })
      .def_property_readonly("colors",
                             [](const Shape& s) {
                               return py::array_t<std::uint8_t>(
                                   {s.colors.size(), std::size_t{3}},
                                   reinterpret_cast<const std::uint8_t*>(s.colors.data()));
                             })
      .def_property_readonly("sensor", [](const Shape& s) { return poseArray(s.sensor); })
      .def_readonly("unit", &Shape::unit)
      .def_readonly("width", &Shape::width)
      .def("__repr__", [](const Shape& s) {
        return py::str("<Shape of {} points and {} triangles>")
            .format(s.points.size(), s.triangles.size());
      });
}

}  // namespace shapeseek::python
