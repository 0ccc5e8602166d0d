#include "verification/layout_support.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "verification/layout_support.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace shapeseek::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using LayoutFloats = hn::CappedTag<float, 16>;

// So many pairs vote at a time, so that all features' distances to them stay in the cache.
constexpr std::size_t kVotingPairs = 192;

// exp(-x) for x >= 0 to within 2e-4 of its value, as a power of two times a cubic.
HWY_INLINE hn::Vec<LayoutFloats> decay(hn::Vec<LayoutFloats> x) {
  const LayoutFloats d;
  const hn::RebindToSigned<LayoutFloats> di;
  const auto exponent = hn::Max(hn::Mul(x, hn::Set(d, -1.44269504F)), hn::Set(d, -60));
  const auto whole = hn::Floor(exponent);
  const auto t = hn::Sub(exponent, whole);
  auto power = hn::MulAdd(t, hn::Set(d, 0.0770580F), hn::Set(d, 0.2276516F));
  power = hn::MulAdd(t, hn::MulAdd(t, power, hn::Set(d, 0.6951160F)), hn::Set(d, 1));
  return hn::BitCast(d,
                     hn::Add(hn::BitCast(di, power), hn::ShiftLeft<23>(hn::ConvertTo(di, whole))));
}

// Row f of the table gets the distances from feature f to the voters' ends on its shape. Missing
// voters stand too far away to count.
void tabulateVoters(const ScaledPoints& shape, const FeaturePair* voters, std::size_t count,
                    std::uint32_t FeaturePair::* end, Matrix& table) {
  const LayoutFloats d;
  float ends[3][kVotingPairs];
  for (std::size_t n = 0; n < kVotingPairs; ++n) {
    for (int axis = 0; axis < 3; ++axis)
      ends[axis][n] = n < count ? shape.points.at(voters[n].*end)[axis] : 1e6F;
  }
  for (std::size_t f = 0; f < shape.points.size(); ++f) {
    const Eigen::Vector3f point = shape.points[f];
    const auto per_scale = hn::Set(d, 1 / shape.scales[f]);
    float* row = table.row(f);
    for (std::size_t n = 0; n < kVotingPairs; n += hn::Lanes(d)) {
      const auto x = hn::Sub(hn::LoadU(d, ends[0] + n), hn::Set(d, point.x()));
      const auto y = hn::Sub(hn::LoadU(d, ends[1] + n), hn::Set(d, point.y()));
      const auto z = hn::Sub(hn::LoadU(d, ends[2] + n), hn::Set(d, point.z()));
      const auto length = hn::Sqrt(hn::MulAdd(x, x, hn::MulAdd(y, y, hn::Mul(z, z))));
      hn::StoreU(hn::Mul(length, per_scale), d, row + n);
    }
  }
}

std::vector<float> sumLayoutSupport(const ScaledPoints& first, const ScaledPoints& second,
                                    const std::vector<FeaturePair>& pairs) {
  constexpr float kVicinity = 5;  // sigma_alpha in local scales; sigma_beta is 1.
  const LayoutFloats d;
  Matrix from_first(first.points.size(), kVotingPairs);
  Matrix from_second(second.points.size(), kVotingPairs);
  Matrix lane_sums(pairs.size(), hn::Lanes(d));
  for (std::size_t begin = 0; begin < pairs.size(); begin += kVotingPairs) {
    tabulateVoters(first, &pairs[begin], pairs.size() - begin, &FeaturePair::first, from_first);
    tabulateVoters(second, &pairs[begin], pairs.size() - begin, &FeaturePair::second, from_second);
    for (std::size_t m = 0; m < pairs.size(); ++m) {
      const float* fs = from_first.row(pairs[m].first);
      const float* gs = from_second.row(pairs[m].second);
      auto sum = hn::LoadU(d, lane_sums.row(m));
      for (std::size_t n = 0; n < kVotingPairs; n += hn::Lanes(d)) {
        const auto f = hn::LoadU(d, fs + n);
        const auto g = hn::LoadU(d, gs + n);
        const auto reach = hn::Mul(hn::Min(f, g), hn::Set(d, 1 / kVicinity));
        const auto error = hn::Sub(f, g);
        sum = hn::Add(sum, decay(hn::MulAdd(reach, reach, hn::Mul(error, error))));
      }
      hn::StoreU(sum, d, lane_sums.row(m));
    }
  }
  std::vector<float> support(pairs.size());
  for (std::size_t m = 0; m < pairs.size(); ++m)
    support[m] = hn::GetLane(hn::SumOfLanes(d, hn::LoadU(d, lane_sums.row(m))));
  return support;
}

}  // namespace shapeseek::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace shapeseek {

HWY_EXPORT(sumLayoutSupport);

std::vector<float> layoutSupport(const ScaledPoints& first, const ScaledPoints& second,
                                 const std::vector<FeaturePair>& pairs) {
  return HWY_DYNAMIC_DISPATCH(sumLayoutSupport)(first, second, pairs);
}

}  // namespace shapeseek
#endif
