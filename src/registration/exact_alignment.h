#pragma once

#include <shapeseek/geometry/scan.h>
#include <shapeseek/registration/dense_model.h>

#include "geometry/signed_surface.h"

namespace shapeseek {

SignedSurface solidOf(const DenseModel& model);

// Pairs each point with its foot on the solid.
Correspondences pairExactly(const SignedSurface& solid, Surfels points);

// The deviation of those distances that are noise, even if most of the others are not.
float intactSpread(std::vector<float> distances);

// After refinePose(): ICP against the triangles themselves, whose loss narrows to the scan's noise.
// So the pose rests on the surface that is intact, and worn or broken places do not pull at it.
Alignment alignOnIntact(const Scan& scan, const SignedSurface& solid, Alignment model_from_scan,
                        std::size_t points);

// alignOnIntact(), under that of the model's turns which leaves the fewest points off it. A part
// that is symmetric but for shallow details would otherwise seem damaged there. The turns are only
// asked for if some points are off.
Alignment alignDetails(const Scan& scan, const SignedSurface& solid,
                       const Alignment& model_from_scan,
                       const std::function<std::vector<Alignment>()>& turns);

}  // namespace shapeseek
