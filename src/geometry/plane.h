#pragma once

#include <shapeseek/common/shape.h>

namespace shapeseek {

using Plane = Eigen::Hyperplane<float, 3, Eigen::DontAlign>;

Points pointsOn(const Plane& plane, const Points& points, float tolerance);

// By least squares. It faces the origin, where a camera is.
Plane planeThrough(const Points& points);

}  // namespace shapeseek
