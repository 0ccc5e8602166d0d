#pragma once

#include <shapeseek/geometry/render.h>

namespace shapeseek {

// A point as x / z, y / z and z in a camera's frame.
struct Ray {
  Eigen::Array2f slope;
  float depth = 0;
};

struct ResampledRays {
  DepthImage image;
  float pitch;  // Between typical rays, in slopes. The pixels may be narrower.
};

// An image of rays in any order, at their own density. `box` is around their slopes.
ResampledRays resample(const std::vector<Ray>& rays, const Eigen::AlignedBox2f& box);

}  // namespace shapeseek
