#include "bindings.h"

#include <shapeseek/features/pair_histogram.h>
#include <shapeseek/features/shell_descriptor.h>
#include <shapeseek/features/spin_image.h>
#include <shapeseek/features/surf_3d.h>
#include <shapeseek/features/view_gradients.h>

namespace shapeseek::python {
namespace {

// Positions come back in the shape's own coordinates.
py::tuple describe(const Describer& describer, const py::object& object, std::size_t samples) {
  const ShapePtr shape = asShape(object);
  const Surface surface = withoutGil([&] { return makeSurface(*shape, {samples}); });
  const Features features = withoutGil([&] { return describer.describe(surface); });
  const Matrix& rows = features.descriptors;
  return py::make_tuple(
      pointArray(features.positions, surface.shape->origin, 1 / shape->unit.value_or(1)),
      py::array_t<float>({rows.rows(), rows.cols()}, rows.row(0)));
}

}  // namespace

void bindDescribers(py::module_& module) {
  py::class_<Describer>(module, "Describer", "Finds and describes the local features of a shape.")
      .def_property_readonly("name", &Describer::name)
      .def("describe", describe, "shape"_a, py::kw_only(), "samples"_a = SurfaceOptions().points,
           "The keypoints' positions, and a row of numbers for each.");

  const SpinImageOptions spin;
  py::class_<SpinImageDescriber, Describer>(module, "SpinImageDescriber")
      .def(py::init([](std::size_t keypoints, float support, int width, int height) {
             return SpinImageDescriber({keypoints, support, 0, width, height});
           }),
           py::kw_only(), "keypoints"_a = spin.basis_points, "support"_a = spin.support,
           "width"_a = spin.width, "height"_a = spin.height);

  py::class_<PairHistogramDescriber, Describer>(module, "PairHistogramDescriber")
      .def(py::init([](std::size_t keypoints) { return PairHistogramDescriber({keypoints}); }),
           py::kw_only(), "keypoints"_a = PairHistogramOptions().keypoints);

  py::class_<ViewGradientDescriber, Describer>(module, "ViewGradientDescriber").def(py::init());
  py::class_<Surf3dDescriber, Describer>(module, "Surf3dDescriber").def(py::init());
  py::class_<ShellDescriber, Describer>(module, "ShellDescriber").def(py::init());
}

}  // namespace shapeseek::python
