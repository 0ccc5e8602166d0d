#pragma once

#include <shapeseek/common/shape.h>

namespace shapeseek {

// The cloud of what a sensor measured, however it was delivered: each point once, without values
// for no data, and from a mesh its vertices or, if those are too few, points of its outer surface.
// It is in the shape's coordinates, and a huge one is thinned.
Shape measuredPoints(const Shape& scan);

// The same of a whole scene, in working coordinates and in the file's order. None is thinned.
Shape scenePoints(const Shape& scene);

// Up to `count` of a shape's coloured points, in the working coordinates that have this origin.
Shape workingColors(const Shape& shape, const Eigen::Vector3d& origin, std::size_t count);

}  // namespace shapeseek
