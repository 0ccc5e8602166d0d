#pragma once

#include "geometry/plane.h"
#include "geometry/range_image.h"

namespace shapeseek {

struct ObjectOnTable {
  Plane table;                // Facing the camera.
  std::vector<Pixel> pixels;  // None if nothing stands by itself on a plane.
};

// The largest thing near the middle of an image that has a large plane around it.
ObjectOnTable findObjectOnTable(const RangeImage& image);

}  // namespace shapeseek
