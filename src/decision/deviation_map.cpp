#include "decision/deviation_map.h"

#include <shapeseek/common/parallel.h>
#include <shapeseek/common/statistics.h>

#include <Eigen/Cholesky>
#include <boost/pending/disjoint_sets.hpp>

#include <map>
#include <numbers>
#include <ranges>

#include "registration/exact_alignment.h"

namespace shapeseek {

DeviationMap::DeviationMap(Points points, const SignedSurface& solid, std::size_t neighbours)
    : points_(std::move(points)), neighbours_(neighbours), feet_(points_.size()) {
  constexpr std::size_t kBlock = 512;
  // The first step builds the tree, beside the others.
  parallelFor(2 + points_.size() / kBlock, [&](std::size_t step) {
    if (step == 0) {
      tree_.emplace(points_);
      return;
    }
    for (std::size_t i = (step - 1) * kBlock; i < std::min(step * kBlock, points_.size()); ++i)
      feet_[i] = solid.footOf(points_[i]);
  });
  measureNoise();
}

void DeviationMap::measureNoise() {
  constexpr std::size_t kSamples = 2000;
  std::vector<float> distances;
  std::vector<float> steps;
  for (std::size_t i = 0; i < points_.size(); i += (points_.size() + kSamples - 1) / kSamples) {
    distances.push_back(feet_[i].distance);
    if (distances.size() % 4 == 1) {
      const std::uint32_t next =
          tree_->nearest(points_[i], 3).back().index;  // One may be its twin.
      steps.push_back((feet_[i].distance - feet_[next].distance) / std::numbers::sqrt2_v<float>);
    }
  }
  spread_ = intactSpread(std::move(distances));
  noise_ = intactSpread(std::move(steps));
}

void DeviationMap::confirmSagittas() {
  constexpr float kHeightPerMean = 2;  // That of an arc is 1.5.
  const auto facet_of = [](const SignedSurface::Foot& foot) {
    return std::array{foot.sagitta, foot.normal.x(), foot.normal.y(), foot.normal.z()};
  };
  auto curved =
      feet_ | std::views::filter([&](const auto& foot) { return foot.sagitta > spread_; });
  std::map<std::array<float, 4>, Eigen::Vector2d> sums;
  for (const SignedSurface::Foot& foot : curved) {
    sums.try_emplace(facet_of(foot), Eigen::Vector2d::Zero()).first->second +=
        Eigen::Vector2d(std::abs(foot.distance), 1);
  }
  for (SignedSurface::Foot& foot : curved) {
    const Eigen::Vector2d& sum = sums.at(facet_of(foot));
    foot.sagitta = std::min(foot.sagitta, kHeightPerMean * static_cast<float>(sum.x() / sum.y()));
  }
}

DeviationMap::Neighbourhood DeviationMap::around(std::uint32_t point, std::size_t count) const {
  const std::vector<KdTree::Neighbour> nearest = tree_->nearest(points_[point], count);
  Neighbourhood found{};
  std::vector<float> distances;
  found.points.reserve(count);
  distances.reserve(count);
  for (const KdTree::Neighbour& one : nearest) {
    if (feet_[one.index].normal.dot(feet_[point].normal) > -0.5F) {
      found.points.push_back(one.index);
      distances.push_back(feet_[one.index].distance);
    }
  }
  found.median = quantile(std::move(distances), 0.5);
  found.area = std::numbers::pi_v<float> * nearest.back().squared_distance /
               static_cast<float>(std::max(nearest.size(), 2UZ) - 1);
  return found;
}

std::vector<DeviationMap::Patch> DeviationMap::patchesBeyond(float tolerance) const {
  constexpr std::uint32_t kWithin = ~0U;
  std::vector<std::uint32_t> beyond;
  std::vector<std::uint32_t> ranks(points_.size(), kWithin);
  for (std::uint32_t i = 0; i < points_.size(); ++i) {
    if (std::abs(feet_[i].distance) > tolerance + feet_[i].sagitta) {
      ranks[i] = beyond.size();
      beyond.push_back(i);
    }
  }
  std::vector<Neighbourhood> arounds(beyond.size());
  parallelBlocks(beyond.size(), 256, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i)
      arounds[i] = around(beyond[i], neighbours_);
  });
  // 1 or -1 for a point whose neighbours are beyond on the same side, and 0 for an outlier.
  const auto side_of = [&](std::uint32_t rank) {
    const SignedSurface::Foot& foot = feet_[beyond[rank]];
    const int side = foot.distance > 0 ? 1 : -1;
    return static_cast<float>(side) * arounds[rank].median > tolerance + foot.sagitta ? side : 0;
  };

  boost::disjoint_sets_with_storage<> sets(beyond.size());
  for (std::uint32_t i = 0; i < beyond.size(); ++i) {
    for (const std::uint32_t neighbour : arounds[i].points) {
      if (ranks[neighbour] != kWithin && side_of(ranks[neighbour]) * side_of(i) > 0)
        sets.union_set(std::size_t{i}, std::size_t{ranks[neighbour]});
    }
  }
  std::map<std::size_t, Patch> found;
  for (std::uint32_t i = 0; i < beyond.size(); ++i) {
    if (side_of(i) == 0)
      continue;
    Patch& patch = found[sets.find_set(std::size_t{i})];
    patch.points.push_back(beyond[i]);
    patch.area += arounds[i].area;
    if (std::abs(arounds[i].median) > std::abs(patch.depth))
      std::tie(patch.peak, patch.depth) = std::pair(beyond[i], arounds[i].median);
  }

  std::vector<Patch> patches;
  for (Patch& patch : found | std::views::values) {
    if (2 * patch.points.size() > neighbours_) {
      patch.depth = depthOf(patch);
      patches.push_back(std::move(patch));
    }
  }
  std::ranges::stable_sort(patches, std::greater(), &Patch::area);
  return patches;
}

// The deepest of many noisy medians overstates a shallow patch, and a wider median flattens it. So
// where noise matters, a paraboloid is fitted to the deeper half of it.
float DeviationMap::depthOf(const Patch& patch) const {
  constexpr float kNoisesOfClearDepth = 20;
  constexpr std::ptrdiff_t kMostPoints = 400;
  const auto is_deep = [&](std::uint32_t i) { return feet_[i].distance / patch.depth > 0.5F; };
  const auto count = std::min(std::ranges::count_if(patch.points, is_deep), kMostPoints);
  if (std::abs(patch.depth) > kNoisesOfClearDepth * noise_ || std::cmp_less(count, 2 * neighbours_))
    return patch.depth;

  const Eigen::Vector3f& peak = points_[patch.peak];
  const auto gap = [&](std::uint32_t i) { return (points_[i] - peak).norm(); };
  std::vector<std::uint32_t> nearest(count);
  std::ranges::partial_sort_copy(patch.points, nearest, {}, gap, gap);
  const Eigen::Vector3f across = feet_[patch.peak].normal.unitOrthogonal() / gap(nearest.back());
  const Eigen::Vector3f along = feet_[patch.peak].normal.cross(across);
  using Terms = Eigen::Vector<float, 6>;
  const auto terms_at = [&](std::uint32_t i) {
    const float u = across.dot(points_[i] - peak);
    const float v = along.dot(points_[i] - peak);
    return Terms(1, u, v, u * u, u * v, v * v);
  };
  Eigen::Matrix<float, 6, 6> products = 1e-3F * Eigen::Matrix<float, 6, 6>::Identity();
  Terms sums = Terms::Zero();
  for (const std::uint32_t i : nearest) {
    products += terms_at(i) * terms_at(i).transpose();
    sums += terms_at(i) *
            std::min(feet_[i].distance / patch.depth, 1 + 3 * noise_ / std::abs(patch.depth));
  }
  const Terms fit = products.llt().solve(sums);
  const auto fitted = [&](std::uint32_t i) { return fit.dot(terms_at(i)); };
  return patch.depth *
         std::ranges::max(nearest | std::views::take(count / 2) | std::views::transform(fitted));
}

}  // namespace shapeseek
