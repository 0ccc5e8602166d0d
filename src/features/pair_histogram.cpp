#include <shapeseek/common/error.h>
#include <shapeseek/common/parallel.h>
#include <shapeseek/features/pair_histogram.h>
#include <format>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "features/pair_histogram.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace shapeseek::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// `support` has rows x, y, z, nx, ny, nz of whole vectors, in units of the reach. `bins` is scratch
// space for one such row and a vector more.
void countPairs(const Matrix& support, const Eigen::Vector3f& point, const Eigen::Vector3f& normal,
                std::int32_t* bins, float* histogram) {
  constexpr hn::CappedTag<float, 16> kTag;
  constexpr hn::RebindToSigned<decltype(kTag)> kInts;
  const auto all = [&](float value) HWY_ATTR { return hn::Set(kTag, value); };
  // A cosine of exactly 0, as between the faces of a box, must not sit on the edge of a bin.
  const auto cosine_bin = [&](auto cosine) HWY_ATTR {
    return hn::Floor(hn::Min(hn::MulAdd(cosine, all(1.9F), all(2.05F)), all(3)));
  };
  std::size_t count = 0;
  for (std::size_t i = 0; i < support.cols(); i += hn::Lanes(kTag)) {
    auto squared = all(0);
    auto own = all(0);
    auto other = all(0);
    auto between = all(0);
    for (int axis = 0; axis < 3; ++axis) {
      const auto offset = hn::LoadU(kTag, support.row(axis) + i) - all(point[axis]);
      const auto other_normal = hn::LoadU(kTag, support.row(3 + axis) + i);
      squared = hn::MulAdd(offset, offset, squared);
      own = hn::MulAdd(offset, all(normal[axis]), own);
      other = hn::MulAdd(offset, other_normal, other);
      between = hn::MulAdd(other_normal, all(normal[axis]), between);
    }
    const auto distance = hn::Sqrt(squared);
    const auto inverse = all(1) / distance;
    auto bin = hn::Floor(distance * all(4));
    for (const auto cosine : {own * inverse, other * inverse, between})
      bin = hn::MulAdd(bin, all(4), hn::ZeroIfNegative(cosine_bin(cosine)));
    const auto is_near = hn::And(hn::Lt(distance, all(1)), hn::Gt(distance, all(1e-6F)));
    hn::StoreU(hn::Compress(hn::ConvertTo(kInts, bin), hn::RebindMask(kInts, is_near)), kInts,
               bins + count);
    count += hn::CountTrue(kTag, is_near);
  }
  for (std::size_t i = 0; i < count; ++i)
    ++histogram[bins[i]];
  const auto scale = all(1 / static_cast<float>(std::max<std::size_t>(count, 1)));
  for (std::size_t bin = 0; bin < 256; bin += hn::Lanes(kTag))
    hn::StoreU(hn::Sqrt(hn::LoadU(kTag, histogram + bin) * scale), kTag, histogram + bin);
}

}  // namespace shapeseek::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace shapeseek {

HWY_EXPORT(countPairs);

PairHistogramDescriber::PairHistogramDescriber(const PairHistogramOptions& options)
    : PointDescriber(options.keypoints), options_(options) {
  if (!(options.support > 0))
    throw UsageError("the support of a pair histogram must be positive");
}

std::string PairHistogramDescriber::name() const {
  return std::format("pair-histogram/1(keypoints={},support={},of={})", options_.keypoints,
                     options_.support, options_.support_points);
}

Matrix PairHistogramDescriber::describeAt(const Surface& surface, const Points& points,
                                          const Points& normals) const {
  constexpr std::size_t kWidestVector = 16;
  constexpr float kOutOfReach = 1e9F;
  const float reach =
      options_.support * surface.spacing * std::sqrt(static_cast<float>(surface.points.size()));
  const std::size_t count = std::min(options_.support_points, surface.points.size());
  Matrix support(6, hwy::RoundUpTo(count, kWidestVector));
  std::fill_n(support.row(0), support.cols(), kOutOfReach);
  for (std::size_t i = 0; i < count; ++i) {
    support.eigen().col(static_cast<Eigen::Index>(i))
        << (surface.points[i] - surface.centre) / reach,
        surface.normals[i];
  }
  Matrix histograms(points.size(), 256);
  parallelBlocks(points.size(), 64, [&](std::size_t begin, std::size_t end) {
    std::vector<std::int32_t> bins(support.cols() + kWidestVector);
    for (std::size_t i = begin; i < end; ++i) {
      HWY_DYNAMIC_DISPATCH(countPairs)
      (support, (points[i] - surface.centre) / reach, normals[i], bins.data(), histograms.row(i));
    }
  });
  return histograms;
}

}  // namespace shapeseek
#endif
