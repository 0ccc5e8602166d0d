#pragma once

#include <shapeseek/geometry/scan.h>
#include <shapeseek/registration/dense_model.h>

#include "decision/measures.h"

namespace shapeseek {

// Whether the scan would fit the model better at a somewhat different size.
GrowthMeasures measureGrowth(const Scan& scan, const DenseModel& model,
                             const Alignment& model_from_scan);

}  // namespace shapeseek
