#pragma once

#include <shapeseek/geometry/scan.h>

namespace shapeseek {

// Of a cleaned mesh, in the coordinates of `working`, which is what makeScan() made of it.
Skin skinOf(std::shared_ptr<const Shape> cleaned, const Shape& working);

}  // namespace shapeseek
