#pragma once

#include <shapeseek/common/matrix.h>
#include <shapeseek/common/random.h>

#include <algorithm>

namespace shapeseek {

/** A matrix of the given rows. */
inline Matrix matrixOf(const std::vector<std::vector<float>>& rows) {
  Matrix matrix(rows.size(), rows.at(0).size());
  for (std::size_t i = 0; i < rows.size(); ++i)
    std::copy(rows[i].begin(), rows[i].end(), matrix.row(i));
  return matrix;
}

/** A matrix of standard normal numbers. */
inline Matrix normalMatrix(std::size_t rows, std::size_t cols, Random& random) {
  Matrix matrix(rows, cols);
  std::generate_n(matrix.row(0), rows * cols, [&] { return random.normal(); });
  return matrix;
}

/** One row, for matchers. */
inline std::vector<float> rowOf(const Matrix& matrix, std::size_t row = 0) {
  return {matrix.row(row), matrix.row(row + 1)};
}

}  // namespace shapeseek
