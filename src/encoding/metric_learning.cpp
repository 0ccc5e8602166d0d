#include <shapeseek/common/error.h>
#include <shapeseek/common/kernels.h>
#include <shapeseek/common/random.h>
#include <shapeseek/encoding/metric_learning.h>

namespace shapeseek {
namespace {

constexpr int kMetricSteps = 200;
constexpr std::size_t kMetricBatch = 256;
constexpr float kFirstMetricStep = 0.01F;  // As a share of the map's norm; it falls to zero.

float meanSquaredLength(const Matrix& rows) {
  return rows.eigen().squaredNorm() / static_cast<float>(rows.rows());
}

// Of the mean of L(slope * (d - margin)) over a random batch, up to a factor that all kinds share.
Matrix metricGradient(const Matrix& differences, const Matrix& map, float margin, float slope,
                      Random& random) {
  std::vector<std::size_t> drawn(kMetricBatch);
  for (std::size_t& row : drawn)
    row = random.below(differences.rows());
  const Matrix batch = differences.select(drawn);
  Matrix mapped = multiply(batch, map);
  for (Eigen::Index i = 0; i < mapped.eigen().rows(); ++i) {
    auto row = mapped.eigen().row(i);
    row *= -slope / (1 + std::exp(slope * (row.squaredNorm() - margin)));
  }
  return multiply(batch.transposed(), mapped);
}

}  // namespace

Matrix learnMetric(const MetricExamples& examples) {
  if (examples.right.empty() || examples.wrong.empty() || examples.random.empty())
    throw InputError("a metric is learned from right, wrong and random pairs of descriptors");
  const float near = (meanSquaredLength(examples.right) + meanSquaredLength(examples.wrong)) / 2;
  const float far = (meanSquaredLength(examples.wrong) + meanSquaredLength(examples.random)) / 2;
  const std::size_t size = examples.right.cols();
  Matrix map(size, size);
  map.eigen().setIdentity();
  Random random(0);
  for (int step = 0; step < kMetricSteps && near > 0; ++step) {
    Matrix gradient = metricGradient(examples.right, map, near, -4 / near, random);
    gradient.eigen() += metricGradient(examples.wrong, map, near, 4 / near, random).eigen();
    gradient.eigen() += metricGradient(examples.random, map, far, 4 / near, random).eigen();
    const float rate = kFirstMetricStep * static_cast<float>(kMetricSteps - step) / kMetricSteps;
    gradient.eigen().normalize();
    map.eigen() -= rate * map.eigen().norm() * gradient.eigen();
  }
  return map;
}

}  // namespace shapeseek
