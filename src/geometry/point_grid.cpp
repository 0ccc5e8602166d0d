#include <shapeseek/geometry/point_grid.h>

#include <numeric>

#include "geometry/cell_hash.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "geometry/point_grid.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "common/vector3-inl.h"
#include "geometry/nearby_runs.h"

HWY_BEFORE_NAMESPACE();
namespace shapeseek::HWY_NAMESPACE {

static_assert(kMostLanes <= NearbyRuns::kPadding);

// A vector of points, relative to a centre. Lanes past the end of their run are infinitely far.
struct Offsets {
  Floats x, y, z, squared_length;

  HWY_INLINE Offsets(const NearbyRuns& runs, std::uint32_t i, std::uint32_t end,
                     const Eigen::Vector3f& centre)
      : x(hn::Sub(hn::LoadU(kFloats, runs.x + i), hn::Set(kFloats, centre.x()))),
        y(hn::Sub(hn::LoadU(kFloats, runs.y + i), hn::Set(kFloats, centre.y()))),
        z(hn::Sub(hn::LoadU(kFloats, runs.z + i), hn::Set(kFloats, centre.z()))),
        squared_length(hn::IfThenElse(hn::FirstN(kFloats, std::min(end - i, NearbyRuns::kPadding)),
                                      hn::MulAdd(x, x, hn::MulAdd(y, y, hn::Mul(z, z))),
                                      hn::Inf(kFloats))) {}
};

void nearestInGrid(const PointGrid& grid, const Points& queries, std::uint32_t* found) {
  const auto none = hn::Set(kIndices, PointGrid::kNone);
  for (const Eigen::Vector3f& query : queries) {
    const NearbyRuns runs(grid, query);
    Floats least = hn::Set(kFloats, grid.reach() * grid.reach());
    auto index = none;
    for (const auto [begin, end] : runs) {
      for (std::uint32_t i = begin; i < end; i += hn::Lanes(kFloats)) {
        const Floats squared_length = Offsets(runs, i, end, query).squared_length;
        const auto nearer = hn::RebindMask(kIndices, hn::Lt(squared_length, least));
        index = hn::IfThenElse(nearer, hn::LoadU(kIndices, runs.indices + i), index);
        least = hn::Min(least, squared_length);
      }
    }
    const auto wins = hn::RebindMask(kIndices, hn::Eq(least, hn::MinOfLanes(kFloats, least)));
    *found++ = hn::GetLane(hn::MinOfLanes(kIndices, hn::IfThenElse(wins, index, none)));
  }
}

// Sums of 1, x, y, z, xx, xy, xz, yy, yz, zz.
void sumMoments(const PointGrid& grid, const Eigen::Vector3f& centre, float* totals) {
  const NearbyRuns runs(grid, centre);
  const Floats limit = hn::Set(kFloats, grid.reach() * grid.reach());
  Floats sums[10];
  for (Floats& sum : sums)
    sum = hn::Zero(kFloats);
  for (const auto [begin, end] : runs) {
    for (std::uint32_t i = begin; i < end; i += hn::Lanes(kFloats)) {
      const Offsets offsets(runs, i, end, centre);
      const auto inside = hn::Lt(offsets.squared_length, limit);
      const Floats terms[4] = {
          hn::IfThenElseZero(inside, hn::Set(kFloats, 1)), hn::IfThenElseZero(inside, offsets.x),
          hn::IfThenElseZero(inside, offsets.y), hn::IfThenElseZero(inside, offsets.z)};
      for (int a = 0, k = 0; a < 4; ++a) {
        for (int b = a; b < 4; ++b, ++k)
          sums[k] = hn::MulAdd(terms[a], terms[b], sums[k]);
      }
    }
  }
  for (const Floats& sum : sums)
    *totals++ = sumOf(sum);
}

void collectWithin(const PointGrid& grid, const Eigen::Vector3f& centre,
                   std::vector<std::uint32_t>& found) {
  const NearbyRuns runs(grid, centre);
  const Floats limit = hn::Set(kFloats, grid.reach() * grid.reach());
  std::size_t most = NearbyRuns::kPadding;
  for (const auto [begin, end] : runs)
    most += end - begin;
  found.resize(most);
  std::size_t count = 0;
  for (const auto [begin, end] : runs) {
    for (std::uint32_t i = begin; i < end; i += hn::Lanes(kFloats)) {
      const auto inside =
          hn::RebindMask(kIndices, hn::Lt(Offsets(runs, i, end, centre).squared_length, limit));
      hn::StoreU(hn::Compress(hn::LoadU(kIndices, runs.indices + i), inside), kIndices,
                 &found[count]);
      count += hn::CountTrue(kIndices, inside);
    }
  }
  found.resize(count);
}

}  // namespace shapeseek::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace shapeseek {

HWY_EXPORT(nearestInGrid);
HWY_EXPORT(sumMoments);
HWY_EXPORT(collectWithin);

PointGrid::PointGrid(const Points& points, float reach)
    : reach_(reach),
      starts_(CellHash::tableSizeFor(points.size()) + 1),
      indices_(points.size() + NearbyRuns::kPadding) {
  const CellHash hash(reach, starts_.size() - 1);
  std::vector<std::uint32_t> slots(points.size());
  for (std::size_t i = 0; i < points.size(); ++i)
    ++starts_[slots[i] = hash.slot(points[i])];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());

  for (std::vector<float>& coordinate : coordinates_)
    coordinate.resize(indices_.size());
  for (std::size_t i = points.size(); i-- > 0;) {
    const std::uint32_t place = --starts_[slots[i]];
    indices_[place] = i;
    for (int axis = 0; axis < 3; ++axis)
      coordinates_[axis][place] = points[i][axis];
  }
}

std::vector<std::uint32_t> PointGrid::nearest(const Points& queries) const {
  std::vector<std::uint32_t> found(queries.size());
  HWY_DYNAMIC_DISPATCH(nearestInGrid)(*this, queries, found.data());
  return found;
}

PointGrid::Moments PointGrid::moments(const Eigen::Vector3f& centre) const {
  float s[10];
  HWY_DYNAMIC_DISPATCH(sumMoments)(*this, centre, s);
  const float share = 1 / std::max(s[0], 1.F);
  const Eigen::Vector3f shift = share * Eigen::Vector3f(s[1], s[2], s[3]);
  Eigen::Matrix3f products;
  products << s[4], s[5], s[6], s[5], s[7], s[8], s[6], s[8], s[9];
  return {s[0], centre + shift, share * products - shift * shift.transpose()};
}

void PointGrid::within(const Eigen::Vector3f& centre, std::vector<std::uint32_t>& found) const {
  HWY_DYNAMIC_DISPATCH(collectWithin)(*this, centre, found);
}

}  // namespace shapeseek
#endif
