#pragma once

#include <shapeseek/common/shape.h>

namespace shapeseek {

/** One of an endless, fixed series of meshes that belong to no family: a few blocks, rods, plates
 * and blobs stuck together. They show a vocabulary what shapes at large look like. */
Shape stockShape(std::size_t number);

}  // namespace shapeseek
