#pragma once

#include "geometry/range_image.h"

namespace shapeseek {

// A connected part of a range image that may be an object, or a piece of one.
struct ImageRegion {
  std::vector<Pixel> pixels;
  // From 0 to 1: how much sharper the creases and jumps around it are than those within it.
  float distinctness = 0;
  float border = 0;  // From 0 to 1: the mean of the creases along its weakest border.
};

// The regions of about a hundred to a few thousand pixels that stand out. They nest.
//
// Small cells merge across their weakest common border first, as in an ultrametric contour map
// (Arbelaez et al., 2011), and a region stands out for as long as it keeps its size. So there is no
// threshold to suit to the noise, and no plane to remove: a table is whole and too large before it
// meets what lies on it.
std::vector<ImageRegion> distinctRegions(const RangeImage& image);

}  // namespace shapeseek
