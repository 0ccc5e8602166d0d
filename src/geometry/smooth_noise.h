#pragma once

#include <shapeseek/common/random.h>
#include <shapeseek/geometry/camera.h>

#include <algorithm>

namespace shapeseek {

// Unit normal noise on a coarse lattice, interpolated and scaled back to unit variance.
class SmoothNoise {
 public:
  SmoothNoise(const Camera& camera, float pixels, Random& random)
      : step_(1 / std::max(pixels, 1.F)), width_(cellOf(camera.width) + 2) {
    values_.resize(static_cast<std::size_t>(width_) * (cellOf(camera.height) + 2));
    for (float& value : values_)
      value = random.normal();
  }

  float at(int u, int v) const {
    const float s = step_ * static_cast<float>(u) - static_cast<float>(cellOf(u));
    const float t = step_ * static_cast<float>(v) - static_cast<float>(cellOf(v));
    const float* corner = &values_[cellOf(v) * width_ + cellOf(u)];
    const Eigen::Vector4f weights((1 - s) * (1 - t), s * (1 - t), (1 - s) * t, s * t);
    return weights.normalized().dot(
        Eigen::Vector4f(corner[0], corner[1], corner[width_], corner[width_ + 1]));
  }

 private:
  int cellOf(int pixel) const { return static_cast<int>(step_ * static_cast<float>(pixel)); }

  float step_;
  int width_;
  std::vector<float> values_;
};

}  // namespace shapeseek
