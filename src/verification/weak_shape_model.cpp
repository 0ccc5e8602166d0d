#include <shapeseek/common/error.h>
#include <shapeseek/common/random.h>
#include <shapeseek/encoding/vocabulary.h>
#include <shapeseek/geometry/kd_tree.h>
#include <shapeseek/verification/weak_shape_model.h>

#include <algorithm>
#include <numeric>

#include "verification/layout_support.h"

namespace shapeseek {
namespace {

constexpr float kGlobalScalePerSize = 0.05F;  // Smaller is stricter, and forgives less bending.
constexpr float kW2ScalePerSize = 0.01F;
constexpr std::size_t kLocalScaleNeighbours = 10;

// Around their mean, and of size 1.
Points standardized(Points points) {
  Eigen::Vector3f centre = Eigen::Vector3f::Zero();
  for (const Eigen::Vector3f& point : points)
    centre += point / static_cast<float>(points.size());
  float variance = 0;
  for (Eigen::Vector3f& point : points)
    variance += (point -= centre).squaredNorm() / static_cast<float>(points.size());
  for (Eigen::Vector3f& point : points)
    point /= variance > 0 ? 2 * std::sqrt(variance) : 1;
  return points;
}

std::vector<float> layoutScales(const Points& points, Layout layout) {
  constexpr float kLeastScale = 1e-4F;  // For features that lie on top of each other.
  std::vector<float> scales(points.size(), kGlobalScalePerSize);
  if (layout == Layout::kWnGlobal || points.size() < 2)
    return scales;
  const KdTree tree(points);
  for (std::size_t i = 0; i < points.size(); ++i) {
    const auto near = tree.nearest(points[i], kLocalScaleNeighbours + 1);  // The first is itself.
    const float median = (std::sqrt(near[near.size() / 2].squared_distance) +
                          std::sqrt(near[(near.size() + 1) / 2].squared_distance)) / 2;
    scales[i] = std::max(median, kLeastScale);
  }
  return scales;
}

// Equation 1.
double hausdorffOfPairs(const WeakShapeModel& model, const Points& first, const Points& second,
                        const std::vector<FeaturePair>& pairs) {
  const std::vector<float> distances = model.pairDistances(first, second, pairs);
  const auto mean_least = [&](std::size_t count, std::uint32_t FeaturePair::*end) {
    std::vector<float> least(count, std::numeric_limits<float>::infinity());
    for (std::size_t m = 0; m < pairs.size(); ++m)
      least[pairs[m].*end] = std::min(least[pairs[m].*end], distances[m]);
    return std::accumulate(least.begin(), least.end(), 0.) / static_cast<double>(count);
  };
  return mean_least(first.size(), &FeaturePair::first) + mean_least(second.size(), &FeaturePair::second);
}

std::vector<FeaturePair> pairsToVerify(const Features& first, const Features& second) {
  for (const Features* features : {&first, &second}) {
    if (features->descriptors.empty() || features->descriptors.rows() != features->positions.size())
      throw InputError("verification by layout needs local features, each with a position");
  }
  return similarPairs(first.descriptors, second.descriptors);
}

}  // namespace

std::vector<FeaturePair> similarPairs(const Matrix& first, const Matrix& second, std::size_t count) {
  if (first.empty() || second.empty())
    return {};
  std::vector<std::uint64_t> keys;
  const auto add = [&](const Matrix& from, const Matrix& to, unsigned from_shift, unsigned to_shift) {
    const std::size_t each = std::min(count, to.rows());
    const std::vector<std::uint32_t> nearest = Vocabulary(to).nearest(from, each);
    for (std::uint64_t i = 0; i < nearest.size(); ++i)
      keys.push_back((i / each) << from_shift | std::uint64_t{nearest[i]} << to_shift);
  };
  add(first, second, 32, 0);
  add(second, first, 0, 32);
  std::sort(keys.begin(), keys.end());
  keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
  std::vector<FeaturePair> pairs;
  pairs.reserve(keys.size());
  for (const std::uint64_t key : keys)
    pairs.push_back({static_cast<std::uint32_t>(key >> 32U), static_cast<std::uint32_t>(key)});
  return pairs;
}

std::vector<float> WeakShapeModel::pairDistances(const Points& first, const Points& second,
                                                 const std::vector<FeaturePair>& pairs) const {
  const Points a = standardized(first);
  const Points b = standardized(second);
  std::vector<float> distances;
  if (layout_ == Layout::kW2) {
    for (const auto [f, g] : pairs)
      distances.push_back(std::pow((a.at(f).norm() - b.at(g).norm()) / kW2ScalePerSize, 2.F));
    return distances;
  }
  distances = layoutSupport({a, layoutScales(a, layout_)}, {b, layoutScales(b, layout_)}, pairs);
  for (float& distance : distances)
    distance = 1 - distance / static_cast<float>(pairs.size());
  return distances;
}

double WeakShapeModel::distance(const Features& first, const Features& second) const {
  return hausdorffOfPairs(*this, first.positions, second.positions, pairsToVerify(first, second));
}

double WeakShapeModel::agreement(const Features& first, const Features& second) const {
  constexpr double kTiny = 1e-6;  // Keeps the ratio finite where a layout agrees exactly.
  const std::vector<FeaturePair> pairs = pairsToVerify(first, second);
  Points shuffled = second.positions;
  Random(0).shuffle(shuffled);
  const double found = hausdorffOfPairs(*this, first.positions, second.positions, pairs);
  const double chance = hausdorffOfPairs(*this, first.positions, shuffled, pairs);
  return layout_ == Layout::kW2 ? std::log((chance + kTiny) / (found + kTiny))
                                : std::log((2 - found + kTiny) / (2 - chance + kTiny));
}

}  // namespace shapeseek
