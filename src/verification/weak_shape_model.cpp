#include <shapeseek/common/error.h>
#include <shapeseek/common/kernels.h>
#include <shapeseek/common/random.h>
#include <shapeseek/geometry/sampling.h>
#include <shapeseek/verification/weak_shape_model.h>

#include <algorithm>
#include <numeric>

#include "encoding/best_rows.h"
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

// Calls visit(begin, products) with a * b^T, for a block of a's rows at a time.
template <typename Visit>
void forEachProductBlock(const Matrix& a, const Matrix& b, const Visit& visit) {
  constexpr Eigen::Index kBlock = 512;
  const Matrix columns = b.transposed();
  for (Eigen::Index begin = 0, rows = a.eigen().rows(); begin < rows; begin += kBlock)
    visit(begin,
          multiply(Matrix(a.eigen().middleRows(begin, std::min(kBlock, rows - begin))), columns));
}

// For some hundreds of points, comparing all in vector code is several times as fast as a tree.
std::vector<float> localScales(const Points& points) {
  constexpr float kLeastScale = 1e-3F;  // For features that lie on top of each other.
  const Matrix rows(
      Eigen::Map<const Matrix::RowMajor>(points[0].data(), Eigen::Index(points.size()), 3));
  const std::vector<float> bias = nearnessBias(rows);
  const std::size_t count = std::min(kLocalScaleNeighbours + 1, points.size());  // With itself.
  const std::size_t upper = (count + 1) / 2;
  BestRows nearest(points.size(), upper + 1);
  forEachProductBlock(rows, rows, [&](std::size_t begin, const Matrix& products) {
    nearest.add(products, &bias[begin]);
  });
  std::vector<float> scales(points.size());
  for (std::size_t i = 0; i < points.size(); ++i) {
    const auto distance = [&](std::size_t rank) {
      return (points[nearest.row(i, rank)] - points[i]).norm();
    };
    scales[i] = std::max((distance(count / 2) + distance(upper)) / 2, kLeastScale);
  }
  return scales;
}

ScaledPoints scaledFor(Layout layout, const Points& positions) {
  Points points = standardized(positions);
  std::vector<float> scales = layout == Layout::kWn && points.size() > 1
                                  ? localScales(points)
                                  : std::vector(points.size(), kGlobalScalePerSize);
  return {std::move(points), std::move(scales)};
}

std::vector<float> layoutDistances(Layout layout, const ScaledPoints& a, const ScaledPoints& b,
                                   const std::vector<FeaturePair>& pairs) {
  std::vector<float> distances;
  if (layout == Layout::kW2) {
    for (const auto [f, g] : pairs)
      distances.push_back(
          std::pow((a.points.at(f).norm() - b.points.at(g).norm()) / kW2ScalePerSize, 2.F));
    return distances;
  }
  distances = layoutSupport(a, b, pairs);
  for (float& distance : distances)
    distance = 1 - distance / static_cast<float>(pairs.size());
  return distances;
}

// Equation 1.
double hausdorffOfPairs(Layout layout, const ScaledPoints& first, const ScaledPoints& second,
                        const std::vector<FeaturePair>& pairs) {
  const std::vector<float> distances = layoutDistances(layout, first, second, pairs);
  const auto mean_least = [&](const ScaledPoints& shape, std::uint32_t FeaturePair::* end) {
    std::vector<float> least(shape.points.size(), std::numeric_limits<float>::infinity());
    for (std::size_t m = 0; m < pairs.size(); ++m)
      least[pairs[m].*end] = std::min(least[pairs[m].*end], distances[m]);
    return std::accumulate(least.begin(), least.end(), 0.) / static_cast<double>(least.size());
  };
  return mean_least(first, &FeaturePair::first) + mean_least(second, &FeaturePair::second);
}

std::vector<FeaturePair> pairsToVerify(const Features& first, const Features& second) {
  for (const Features* features : {&first, &second}) {
    if (features->descriptors.empty() || features->descriptors.rows() != features->positions.size())
      throw InputError("verification by layout needs local features, each with a position");
  }
  return similarPairs(first.descriptors, second.descriptors);
}

}  // namespace

std::vector<FeaturePair> similarPairs(const Matrix& first, const Matrix& second,
                                      std::size_t count) {
  if (first.empty() || second.empty() || count == 0)
    return {};
  const std::vector<float> first_bias = nearnessBias(first);
  const std::vector<float> second_bias = nearnessBias(second);
  std::vector<std::vector<std::uint32_t>> partners(first.rows());
  BestRows of_second(second.rows(), count);
  forEachProductBlock(first, second, [&](std::size_t begin, const Matrix& products) {
    of_second.add(products, &first_bias[begin]);
    BestRows of_first(products.rows(), count);
    of_first.add(products.transposed(), second_bias.data());
    for (std::size_t f = 0; f < products.rows(); ++f) {
      partners[begin + f].reserve(4 * count);
      for (std::size_t rank = 0; rank < std::min(count, second.rows()); ++rank)
        partners[begin + f].push_back(of_first.row(f, rank));
    }
  });
  for (std::uint32_t g = 0; g < second.rows(); ++g) {
    for (std::size_t rank = 0; rank < std::min(count, first.rows()); ++rank)
      partners[of_second.row(g, rank)].push_back(g);
  }
  std::vector<FeaturePair> pairs;
  for (std::uint32_t f = 0; f < first.rows(); ++f) {
    std::vector<std::uint32_t>& own = partners[f];
    std::sort(own.begin(), own.end());
    own.erase(std::unique(own.begin(), own.end()), own.end());
    for (const std::uint32_t g : own)
      pairs.push_back({f, g});
  }
  return pairs;
}

std::vector<float> WeakShapeModel::pairDistances(const Points& first, const Points& second,
                                                 const std::vector<FeaturePair>& pairs) const {
  return layoutDistances(layout_, scaledFor(layout_, first), scaledFor(layout_, second), pairs);
}

double WeakShapeModel::distance(const Features& first, const Features& second) const {
  return hausdorffOfPairs(layout_, scaledFor(layout_, first.positions),
                          scaledFor(layout_, second.positions), pairsToVerify(first, second));
}

double WeakShapeModel::agreement(const Features& first, const Features& second) const {
  constexpr double kTiny = 1e-6;  // Keeps the ratio finite where a layout agrees exactly.
  const std::vector<FeaturePair> pairs = pairsToVerify(first, second);
  const ScaledPoints a = scaledFor(layout_, first.positions);
  const ScaledPoints b = scaledFor(layout_, second.positions);
  const std::vector<std::size_t> order = Random(0).subset(b.points.size(), b.points.size());
  const double found = hausdorffOfPairs(layout_, a, b, pairs);
  const double chance =
      hausdorffOfPairs(layout_, a, {select(b.points, order), select(b.scales, order)}, pairs);
  return layout_ == Layout::kW2 ? std::log((chance + kTiny) / (found + kTiny))
                                : std::log((2 - found + kTiny) / (2 - chance + kTiny));
}

}  // namespace shapeseek
