#include "features/box_filters.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "features/box_filters.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace shapeseek::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// Each row is written in whole vectors, and the next row overwrites what went past its end.
void sumCorners(const VoxelField& integral, const std::vector<std::ptrdiff_t>& offsets,
                const std::vector<float>& weights, VoxelField& field) {
  const hn::CappedTag<float, 16> d;
  for (int z = 0; z < field.size.z(); ++z) {
    for (int y = 0; y < field.size.y(); ++y) {
      for (int x = 0; x < field.size.x(); x += static_cast<int>(hn::Lanes(d))) {
        const float* in = &integral.values[integral.index(x, y, z)];
        auto even = hn::Zero(d);
        auto odd = hn::Zero(d);
        for (std::size_t k = 0; k < offsets.size(); k += 2) {
          even = hn::MulAdd(hn::LoadU(d, in + offsets[k]), hn::Set(d, weights[k]), even);
          odd = hn::MulAdd(hn::LoadU(d, in + offsets[k + 1]), hn::Set(d, weights[k + 1]), odd);
        }
        hn::StoreU(hn::Add(even, odd), d, &field.values[field.index(x, y, z)]);
      }
    }
  }
}

}  // namespace shapeseek::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace shapeseek {

HWY_EXPORT(sumCorners);

namespace {

constexpr int kFieldMargin = 4;  // Voxels around the points: past it, Haar responses are zero.
constexpr int kFilterReach = 5;  // From a filter's centre to its farthest corner in the integral.
constexpr std::size_t kVectorSlack = 16;

// The sum of voxels a to b is I(b) - I(a - 1), so each profile is a few corners of the integral I.
std::vector<std::pair<int, float>> cornersOf(BoxFilters::Profile profile) {
  switch (profile) {
    case BoxFilters::Profile::kSum:  // 1 1 1 1 1
      return {{-3, -1}, {2, 1}};
    case BoxFilters::Profile::kFirst:  // -1 -1 -1 0 1 1 1
      return {{-4, 1}, {-1, -1}, {0, -1}, {3, 1}};
    case BoxFilters::Profile::kSecond:  // 1 1 1 -2 -2 -2 1 1 1
      return {{-5, -1}, {-2, 3}, {1, -3}, {4, 1}};
    case BoxFilters::Profile::kHaar:  // -1 -1 0 1 1
      return {{-3, 1}, {-1, -1}, {0, -1}, {2, 1}};
  }
  return {};
}

VoxelField zeroField(const Eigen::Array3i& size) {
  return {size, std::vector<float>(size.cast<std::size_t>().prod() + kVectorSlack)};
}

void integrate(VoxelField& field) {
  const std::ptrdiff_t row = field.index(0, 1, 0);
  const std::ptrdiff_t layer = field.index(0, 0, 1);
  for (int z = 1; z < field.size.z(); ++z) {
    float* values = &field.values[z * layer];
    for (float* begin = values; begin < values + layer; begin += row)
      std::partial_sum(begin, begin + row, begin);
    for (float* begin = values + row; begin < values + layer; begin += row)
      std::transform(begin, begin + row, begin - row, begin, std::plus<>());
    std::transform(values, values + layer, values - layer, values, std::plus<>());
  }
}

}  // namespace

BoxFilters::BoxFilters(const Points& points, float voxel) {
  Eigen::AlignedBox3f box;
  for (const Eigen::Vector3f& point : points)
    box.extend(point);
  // An odd size around the box's centre, so that a mirrored axis gives the mirrored grid.
  const Eigen::Array3i half = (box.sizes().array() / (2 * voxel)).ceil().cast<int>() + kFieldMargin;
  size_ = 2 * half + 1;
  origin_ = box.center() - voxel * half.cast<float>().matrix();
  integral_ = zeroField(size_ + 2 * kFilterReach);
  for (const Eigen::Vector3f& point : points) {
    const Eigen::Array3f place = (point - origin_).array() / voxel + kFilterReach;
    const Eigen::Array3i low = place.cast<int>();
    const Eigen::Array3f high = place - low.cast<float>();
    for (int corner = 0; corner < 8; ++corner) {
      const Eigen::Array3i step(corner % 2, corner / 2 % 2, corner / 4);
      const Eigen::Array3i at = low + step;
      integral_.values[integral_.index(at.x(), at.y(), at.z())] +=
          (step == 1).select(high, 1 - high).prod();
    }
  }
  integrate(integral_);
}

VoxelField BoxFilters::filter(const std::array<Profile, 3>& profiles) const {
  std::vector<std::ptrdiff_t> offsets;
  std::vector<float> weights;
  for (const auto& [z, along_z] : cornersOf(profiles[2])) {
    for (const auto& [y, along_y] : cornersOf(profiles[1])) {
      for (const auto& [x, along_x] : cornersOf(profiles[0])) {
        offsets.push_back(integral_.index(x + kFilterReach, y + kFilterReach, z + kFilterReach));
        weights.push_back(along_x * along_y * along_z);
      }
    }
  }
  VoxelField field = zeroField(size_);
  HWY_DYNAMIC_DISPATCH(sumCorners)(integral_, offsets, weights, field);
  return field;
}

VoxelField BoxFilters::saliency() const {
  constexpr Profile kSum = Profile::kSum;
  VoxelField xx = filter({Profile::kSecond, kSum, kSum});
  const VoxelField yy = filter({kSum, Profile::kSecond, kSum});
  const VoxelField zz = filter({kSum, kSum, Profile::kSecond});
  const VoxelField xy = filter({Profile::kFirst, Profile::kFirst, kSum});
  const VoxelField xz = filter({Profile::kFirst, kSum, Profile::kFirst});
  const VoxelField yz = filter({kSum, Profile::kFirst, Profile::kFirst});
  // On a quadric the pure filters give 675 times its second derivative, and the mixed ones 720.
  constexpr float kMixedWeight = 675.F / 720;
  for (std::size_t i = 0; i < xx.values.size(); ++i) {
    const float a = xx.values[i];
    const float b = yy.values[i];
    const float c = zz.values[i];
    const float ab = kMixedWeight * xy.values[i];
    const float ac = kMixedWeight * xz.values[i];
    const float bc = kMixedWeight * yz.values[i];
    xx.values[i] = std::abs(a * b * c + 2 * ab * ac * bc - a * bc * bc - b * ac * ac - c * ab * ab);
  }
  return xx;
}

VoxelField BoxFilters::haar(int axis) const {
  std::array<Profile, 3> profiles{Profile::kSum, Profile::kSum, Profile::kSum};
  profiles.at(axis) = Profile::kHaar;
  return filter(profiles);
}

}  // namespace shapeseek
#endif
