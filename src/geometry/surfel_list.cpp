#include <shapeseek/geometry/surfel_list.h>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "geometry/surfel_list.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "common/vector3-inl.h"

HWY_BEFORE_NAMESPACE();
namespace shapeseek::HWY_NAMESPACE {

// Each surfel's index replaces the last bits of its squared distance, so that one minimum finds
// both.
void nearestSurfels(const Surfels& surfels, const float* squares, const Surfels& queries,
                    std::size_t count, float lever, std::uint32_t* found) {
  constexpr std::size_t kLanes = hn::MaxLanes(kFloats);
  constexpr std::size_t kAtOnce = kLanes < 16 ? 4 : 2;  // Vectors of queries that share each load.
  const auto index_bits = hn::Set(kIndices, SurfelList::kMostSurfels - 1);
  const PointColumns points(queries.points, queries.size(), 0);
  const PointColumns normals(queries.normals, queries.size(), 0);

  for (std::size_t first = 0; first < queries.size(); first += kAtOnce * kLanes) {
    Vector3 place[kAtOnce]{};
    Vector3 facing[kAtOnce]{};
    Floats own[kAtOnce];
    Floats least[kAtOnce];
    for (std::size_t k = 0; k < kAtOnce; ++k) {
      const std::size_t at = std::min(first + k * kLanes, points.x.size() - kLanes);
      const Vector3 point = load3(points, at);
      own[k] = dot(point, point) + splat(2 * lever * lever);
      place[k] = point * splat(-2);
      facing[k] = load3(normals, at) * splat(-2 * lever * lever);
      least[k] = hn::Inf(kFloats);
    }
    auto index = hn::Zero(kIndices);
    for (std::size_t i = 0; i < count; ++i, index += hn::Set(kIndices, 1)) {
      const Vector3 point = broadcast3(surfels.points[i]);
      const Vector3 normal = broadcast3(surfels.normals[i]);
      for (std::size_t k = 0; k < kAtOnce; ++k) {
        const Floats squared =
            addDot(facing[k], normal, addDot(place[k], point, own[k] + splat(squares[i])));
        const auto key = hn::OrAnd(index, hn::Not(index_bits), hn::BitCast(kIndices, squared));
        least[k] = hn::Min(least[k], hn::BitCast(kFloats, key));
      }
    }
    for (std::size_t k = 0; k < kAtOnce; ++k)
      hn::StoreU(hn::And(hn::BitCast(kIndices, least[k]), index_bits), kIndices,
                 found + first + k * kLanes);
  }
}

}  // namespace shapeseek::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace shapeseek {

HWY_EXPORT(nearestSurfels);

SurfelList::SurfelList(Surfels surfels) : surfels_(std::move(surfels)), squares_(surfels_.size()) {
  for (std::size_t i = 0; i < squares_.size(); ++i)
    squares_[i] = surfels_.points[i].squaredNorm();
}

std::vector<std::uint32_t> SurfelList::nearest(const Surfels& queries, std::size_t count,
                                               float lever) const {
  std::vector<std::uint32_t> found(queries.size() + 2 * PointColumns::kPadding);
  count = std::min({count, surfels_.size(), kMostSurfels});
  HWY_DYNAMIC_DISPATCH(nearestSurfels)(surfels_, squares_.data(), queries, count, lever,
                                       found.data());
  found.resize(queries.size());
  for (std::uint32_t& index : found)
    index =
        std::min<std::uint32_t>(index, count - 1);  // A query that is not finite leaves any bits.
  return found;
}

}  // namespace shapeseek
#endif
