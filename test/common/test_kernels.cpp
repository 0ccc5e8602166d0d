#include <shapeseek/common/error.h>
#include <shapeseek/common/kernels.h>
#include <shapeseek/common/random.h>

#include "support/vector_targets.h"

namespace shapeseek {
namespace {

Matrix randomMatrix(std::size_t rows, std::size_t cols, Random& random) {
  Matrix matrix(rows, cols);
  for (std::size_t i = 0; i < rows * cols; ++i)
    matrix.row(0)[i] = random.normal();
  return matrix;
}

float productAt(const Matrix& a, const Matrix& b, std::size_t i, std::size_t j) {
  float sum = 0;
  for (std::size_t k = 0; k < a.cols(); ++k)
    sum += a(i, k) * b(k, j);
  return sum;
}

TEST(Kernels, MultiplyIsTheMatrixProductAtSizesThatFillNoTile) {
  Random random(1);
  const Matrix a = randomMatrix(13, 21, random);
  const Matrix b = randomMatrix(21, 71, random);
  forEachVectorTarget([&] {
    const Matrix product = multiply(a, b);
    for (std::size_t i = 0; i < a.rows(); ++i) {
      for (std::size_t j = 0; j < b.cols(); ++j)
        ASSERT_NEAR(product(i, j), productAt(a, b, i, j), 1e-4);
    }
  });
  EXPECT_THROW(multiply(a, a), UsageError);
}

TEST(Kernels, BestColumnsMaximisesProductPlusBias) {
  Random random(2);
  const Matrix points = randomMatrix(50, 9, random);
  const Matrix weights = randomMatrix(9, 45, random);
  std::vector<float> bias(45);
  for (float& value : bias)
    value = random.uniform(-30, -20);  // Below the padding's product of zero.
  forEachVectorTarget([&] {
    const std::vector<std::uint32_t> best = bestColumns(points, weights, bias);
    for (std::size_t i = 0; i < points.rows(); ++i) {
      const float value = productAt(points, weights, i, best[i]) + bias.at(best[i]);
      for (std::size_t j = 0; j < bias.size(); ++j)
        ASSERT_GE(value + 1e-4, productAt(points, weights, i, j) + bias[j]);
    }
  });
}

}  // namespace
}  // namespace shapeseek
