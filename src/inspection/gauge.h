#pragma once

#include <shapeseek/geometry/scan.h>
#include <shapeseek/inspection/inspection.h>
#include <shapeseek/registration/dense_model.h>

#include "geometry/signed_surface.h"

namespace shapeseek {

// A scan, and the model that it has been aligned with.
struct Gauge {
  const Scan& scan;
  const DenseModel& model;
  const SignedSurface& solid;
  Alignment model_from_scan;
  bool differs;  // Whether the part may differ from the model as a whole, as in Identification.

  // `surface` is the scan's source at full resolution: see Deviation. The tolerance is in its unit.
  Deviation measure(Shape surface, std::optional<double> tolerance) const;
};

}  // namespace shapeseek
