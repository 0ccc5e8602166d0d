#pragma once

#include <shapeseek/common/shape.h>

#include <string>

namespace shapeseek::html {

// Turns a shape's coordinates so that x is to the right, y down and z away.
using Attitude = Eigen::Matrix3f;

// As the sensor saw a single view; any other shape at a slant to its broad side.
Attitude attitudeOf(const Shape& shape);

// From the stated sensor position, or else the origin, to the shape.
Attitude attitudeFromSensor(const Shape& shape);

// A square shaded picture, as the bytes of a PNG.
std::string thumbnail(const Shape& shape, const Attitude& attitude, int pixels);

}  // namespace shapeseek::html
