#pragma once

#include <shapeseek/common/matrix.h>

#include <cstdint>

namespace shapeseek {

/** -|row|^2 / 2 for each row. As the bias of x . row, it makes the nearest row the best. */
std::vector<float> nearnessBias(const Matrix& rows);

/** For each column of a matrix, the rows with the highest values; the first of equals. */
class BestRows {
 public:
  BestRows(std::size_t columns, std::size_t count);

  /** Looks at the matrix's next rows, after adding `bias[i]` to row i of them. */
  void add(const Matrix& rows, const float* bias);

  /** Rank 0 is the best. */
  std::uint32_t row(std::size_t column, std::size_t rank) const {
    return rows_[slot(column, rank)];
  }

 private:
  std::size_t slot(std::size_t column, std::size_t rank) const { return rank * stride_ + column; }

  std::size_t count_;
  std::size_t stride_;
  std::size_t seen_ = 0;
  std::vector<float> values_;
  std::vector<std::uint32_t> rows_;
};

}  // namespace shapeseek
