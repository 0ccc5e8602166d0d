#pragma once

#include <shapeseek/common/shape.h>

namespace shapeseek {

// A cleaned mesh with as few triangles as keep it within about `error` of its surface.
Shape decimated(const Shape& mesh, float error);

// About so many triangles on some of the mesh's own points, whatever the error.
std::vector<Triangle> fewerTriangles(const Shape& mesh, std::size_t count);

}  // namespace shapeseek
