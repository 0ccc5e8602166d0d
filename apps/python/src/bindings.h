#pragma once

#include "gil.h"

#include <shapeseek/common/matrix.h>
#include <shapeseek/common/shape.h>
#include <shapeseek/indexing/model_filter.h>

#include <pybind11/numpy.h>
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

namespace shapeseek {
class Recognizer;
}  // namespace shapeseek

namespace shapeseek::python {

namespace py = pybind11;
using py::literals::operator""_a;

using Doubles = py::array_t<double, py::array::c_style | py::array::forcecast>;
using ReleaseGil = py::call_guard<GilRelease>;

// Python cannot change a Shape, so it may be read without the GIL.
using ShapePtr = std::shared_ptr<Shape>;

// A Shape, an array of points, or a cloud or a mesh of Open3D or trimesh.
ShapePtr asShape(const py::object& object);

// Metres, or a symbol such as "mm".
using UnitArgument = std::optional<std::variant<double, std::string>>;
std::optional<double> asUnit(const UnitArgument& unit);

// From a rigid 4 x 4 matrix.
Pose asPose(const Doubles& matrix);

// A 4 x 4 matrix, or None.
py::object poseArray(const std::optional<Pose>& pose);

// A copy as an array of one dimension. pybind11 before 2.12 misreads NumPy 2's size of an element
// when it is given a bare count.
template <typename Values>
auto vectorArray(const Values& values) {
  return py::array_t<typename Values::value_type>(std::vector{std::ssize(values)}, values.data());
}

// N x 3, of `origin + scale * point`.
Doubles pointArray(const Points& points, const Eigen::Vector3d& origin = Eigen::Vector3d::Zero(),
                   double scale = 1);

using Names = std::vector<std::string>;

// From the arguments `among` and `where`.
ModelFilter filterOf(const Recognizer& recognizer, const std::optional<Names>& among,
                     const Metadata& where);

// `job()`, while other Python threads run.
template <typename Job>
auto withoutGil(const Job& job) {
  const GilRelease released;
  return job();
}

// A class whose repr() shows the given attributes.
template <typename T, typename... Bases>
py::class_<T, Bases...> record(py::module_& module, const char* name,
                               const std::vector<const char*>& shown) {
  return py::class_<T, Bases...>(module, name).def("__repr__", [=](const py::object& self) {
    py::list fields;
    for (const char* field : shown)
      fields.append(py::str("{}={!r}").format(field, self.attr(field)));
    return py::str("{}({})").format(name, py::str(", ").attr("join")(fields));
  });
}

void bindShape(py::module_& module);
void bindFiles(py::module_& module);
void bindSynthetic(py::module_& module);
void bindDescribers(py::module_& module);
void bindAnswers(py::module_& module);
void bindRecognizer(py::module_& module);
void bindInspection(py::module_& module);
void bindTracker(py::module_& module);
void bindTeaching(py::module_& module);
void bindClassifier(py::module_& module);

}  // namespace shapeseek::python
