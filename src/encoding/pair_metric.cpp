#include <shapeseek/common/kernels.h>
#include <shapeseek/common/parallel.h>
#include <shapeseek/encoding/pair_metric.h>

#include <Eigen/Eigenvalues>

namespace shapeseek {
namespace {

constexpr auto kCodeSize = static_cast<Eigen::Index>(std::tuple_size_v<Code>);

// The mean of x^T x over the rows x.
Eigen::MatrixXf secondMoment(const Matrix& rows) {
  constexpr std::size_t kBlock = 256;  // Keeps a product's operands in the cache.
  constexpr std::size_t kShares = 8;
  const auto size = static_cast<Eigen::Index>(rows.cols());
  std::vector<Eigen::MatrixXf> sums(kShares, Eigen::MatrixXf::Zero(size, size));
  parallelFor(kShares, [&](std::size_t share) {
    for (std::size_t first = share * kBlock; first < rows.rows(); first += kShares * kBlock) {
      const Matrix block(rows.eigen().middleRows(first, std::min(kBlock, rows.rows() - first)));
      sums[share] += multiply(block.transposed(), block).eigen().transpose();
    }
  });
  for (std::size_t share = 1; share < kShares; ++share)
    sums[0] += sums[share];
  return sums[0] / std::max<float>(rows.rows(), 1);
}

}  // namespace

PairMetric PairMetric::learn(const Matrix& one, const Matrix& other) {
  // The share of the mean variance that every direction is assumed to vary by. It keeps the metric
  // from trusting what only simulated scans repeat.
  constexpr float kShrinkage = 0.1F;
  const Eigen::RowVectorXf mean = one.eigen().colwise().sum() / std::max<float>(one.rows(), 1);
  const Eigen::MatrixXf total = secondMoment(Matrix(one.eigen().rowwise() - mean));
  Eigen::MatrixXf within = secondMoment(Matrix(one.eigen() - other.eigen()));
  within.diagonal().array() += kShrinkage * within.diagonal().mean() + 1e-6F;

  const Eigen::GeneralizedSelfAdjointEigenSolver<Eigen::MatrixXf> solver(total, within);
  PairMetric metric;
  metric.directions_ = Matrix(solver.eigenvectors().rightCols(kCodeSize).rowwise().reverse());
  metric.offset_ = multiply(Matrix(mean), metric.directions_);
  return metric;
}

PairMetric PairMetric::read(ByteReader& reader, std::size_t descriptor_size) {
  PairMetric metric;
  metric.directions_ = reader.readMatrix();
  metric.offset_ = reader.readMatrix();
  checkRecord(metric.directions_.rows() == descriptor_size &&
              metric.directions_.cols() == kCodeSize && metric.offset_.rows() == 1 &&
              metric.offset_.cols() == kCodeSize && metric.directions_.eigen().allFinite() &&
              metric.offset_.eigen().allFinite());
  return metric;
}

void PairMetric::write(ByteWriter& writer) const {
  writer.write(directions_);
  writer.write(offset_);
}

Matrix PairMetric::project(const Matrix& descriptors) const {
  Matrix projected = multiply(descriptors, directions_);
  for (auto row : projected.eigen().rowwise())
    row = (row - offset_.eigen()).normalized();
  return projected;
}

std::vector<Code> toCodes(const Matrix& projected) {
  constexpr float kSteps = 160;  // Per unit. Hardly any component passes 127 / 160.
  std::vector<Code> codes(projected.rows());
  for (std::size_t i = 0; i < codes.size(); ++i) {
    for (std::size_t j = 0; j < codes[i].size(); ++j)
      codes[i][j] = static_cast<std::uint8_t>(
          std::min(std::max(0.F, 128.5F + kSteps * projected(i, j)), 255.F));
  }
  return codes;
}

}  // namespace shapeseek
