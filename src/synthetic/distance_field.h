#pragma once

#include <shapeseek/common/shape.h>

namespace shapeseek::synthetic {

// A solid as a truncated signed distance at the corners of voxels, below 0 inside.
class DistanceField {
 public:
  static constexpr float kBand = 2.5F;  // In voxels: where distances are cut off.

  // It is empty space.
  DistanceField(const Eigen::AlignedBox3f& box, float voxel);

  float voxel() const { return voxel_; }

  // Within the mesh's box: the mean of its depth images from all around (Curless and Levoy, 1996).
  // What none of them sees is solid.
  void fuse(const Shape& mesh);

  // Replaces each distance within a box by `change(point, distance)`.
  void edit(const Eigen::AlignedBox3f& box, const auto& change) {
    forEachIn(box, [&](std::size_t i, const Eigen::Vector3f& point) {
      values_[i] = change(point, values_[i]);
    });
  }

  // Its surface, as a surface net (Gibson, 1998) that is wound to face out.
  Shape mesh() const;

 private:
  void forEachIn(const Eigen::AlignedBox3f& box, const auto& visit) const {
    const Eigen::Array3i low = ((box.min() - corner_) / voxel_).array().cast<int>().max(0);
    const Eigen::Array3i high = ((box.max() - corner_) / voxel_).array().cast<int>().min(size_ - 1);
    for (int z = low.z(); z <= high.z(); ++z) {
      for (int y = low.y(); y <= high.y(); ++y) {
        for (int x = low.x(); x <= high.x(); ++x)
          visit(indexOf({x, y, z}), pointAt({x, y, z}));
      }
    }
  }

  std::size_t indexOf(const Eigen::Array3i& at) const {
    return (std::size_t{1} * at.z() * size_.y() + at.y()) * size_.x() + at.x();
  }

  Eigen::Vector3f pointAt(const Eigen::Array3i& at) const {
    return corner_ + voxel_ * at.cast<float>().matrix();
  }

  Eigen::Vector3f corner_;
  float voxel_;
  Eigen::Array3i size_;
  std::vector<float> values_;
};

}  // namespace shapeseek::synthetic
