#pragma once

#include <shapeseek/common/shape.h>

namespace shapeseek {

/** Numbers on a grid of voxels, x fastest. */
struct VoxelField {
  Eigen::Array3i size = Eigen::Array3i::Zero();
  std::vector<float> values;

  std::ptrdiff_t index(int x, int y, int z) const {
    return x + std::ptrdiff_t{size.x()} * (y + std::ptrdiff_t{size.y()} * z);
  }
};

/** SURF's filters on the voxelised points, through their integral volume. Fields cover the points'
 * box and a margin, and element (x, y, z) of each lies at origin() + voxel * (x, y, z). */
class BoxFilters {
 public:
  /** One axis of a filter: a sum over a width, or a first or second difference. */
  enum class Profile { kSum, kFirst, kSecond, kHaar };

  BoxFilters(const Points& points, float voxel);

  const Eigen::Vector3f& origin() const { return origin_; }

  /** |det H| of the Hessian's 9 x 9 x 9 box filters. */
  VoxelField saliency() const;

  /** The responses of the 5 x 5 x 5 Haar wavelet along an axis. */
  VoxelField haar(int axis) const;

 private:
  VoxelField filter(const std::array<Profile, 3>& profiles) const;

  Eigen::Vector3f origin_;
  Eigen::Array3i size_;
  VoxelField integral_;
};

}  // namespace shapeseek
