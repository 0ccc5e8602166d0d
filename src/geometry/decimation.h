#pragma once

#include <shapeseek/common/shape.h>

namespace shapeseek {

// A cleaned mesh with as few triangles as keep it within about `error` of its surface.
Shape decimated(const Shape& mesh, float error);

}  // namespace shapeseek
