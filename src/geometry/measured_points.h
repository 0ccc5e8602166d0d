#pragma once

#include <shapeseek/common/shape.h>

namespace shapeseek {

// The cloud of what a sensor measured, however it was delivered: each point once, without values
// for no data, and from a mesh its vertices or, if those are too few, points of its outer surface.
// It is in the shape's coordinates, and a cloud of over `most` points is thinned. The default is
// far more than a Scan's sample needs. A mesh must be cleaned.
Shape measuredPoints(const Shape& scan, std::size_t most = 400'000);

// Whether a cleaned mesh's vertices cover it as evenly as a sensor's pixels do.
bool hasDenseVertices(const Shape& mesh);

// The same of a whole scene, in working coordinates and in the file's order. None is thinned.
Shape scenePoints(const Shape& scene);

// Up to `count` of a shape's coloured points, in the working coordinates that have this origin.
Shape workingColors(const Shape& shape, const Eigen::Vector3d& origin, std::size_t count);

}  // namespace shapeseek
