#include <shapeseek/common/error.h>
#include <shapeseek/common/matrix.h>

#include <algorithm>

namespace shapeseek {

void Matrix::append(const Matrix& other) {
  if (rows_ == 0)
    cols_ = other.cols_;
  if (other.rows_ > 0 && other.cols_ != cols_)
    throw UsageError("cannot append rows of another width to a matrix");
  values_.insert(values_.end(), other.values_.begin(), other.values_.end());
  rows_ += other.rows_;
}

Matrix Matrix::select(const std::vector<std::size_t>& rows) const {
  Matrix chosen(rows.size(), cols_);
  for (std::size_t i = 0; i < rows.size(); ++i)
    std::copy_n(row(rows[i]), cols_, chosen.row(i));
  return chosen;
}

Matrix Matrix::transposed() const { return Matrix(eigen().transpose()); }

}  // namespace shapeseek
