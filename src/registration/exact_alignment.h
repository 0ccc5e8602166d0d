#pragma once

#include <shapeseek/geometry/scan.h>
#include <shapeseek/registration/dense_model.h>

#include "geometry/solid.h"

namespace shapeseek {

Solid solidOf(const DenseModel& model);

// Pairs each point with its foot on the solid.
Correspondences pairExactly(const Solid& solid, Surfels points);

// The deviation of those distances that are noise, even if most of the others are not.
float intactSpread(std::vector<float> distances);

// After refinePose(): ICP against the triangles themselves, whose loss narrows to the scan's noise.
// So the pose rests on the surface that is intact, and worn or broken places do not pull at it.
Alignment alignOnIntact(const Scan& scan, const Solid& solid, Alignment model_from_scan,
                        std::size_t points);

}  // namespace shapeseek
