#pragma once

#include <Eigen/Core>

#include <cstddef>
#include <vector>

namespace shapeseek {

/** \brief Rows of floats, sized at run time: descriptors, words, signatures.
 *
 * It stands in for `Eigen::MatrixXf` in the interface, because Eigen allocates differently under
 * different CPU flags. eigen() gives the same numbers to Eigen without a copy.
 */
class Matrix {
 public:
  /** \brief Eigen's type of the same layout. */
  using RowMajor = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

  Matrix() = default;

  /** \brief A matrix of zeros. */
  Matrix(std::size_t rows, std::size_t cols) : rows_(rows), cols_(cols), values_(rows * cols) {}

  /** \brief A copy of an Eigen expression. */
  template <typename Derived>
  explicit Matrix(const Eigen::MatrixBase<Derived>& values) : Matrix(values.rows(), values.cols()) {
    eigen() = values.template cast<float>();
  }

  /** \name Size and elements */
  ///@{
  std::size_t rows() const { return rows_; }
  std::size_t cols() const { return cols_; }
  bool empty() const { return values_.empty(); }
  float* row(std::size_t i) { return values_.data() + i * cols_; }
  const float* row(std::size_t i) const { return values_.data() + i * cols_; }
  float& operator()(std::size_t i, std::size_t j) { return row(i)[j]; }
  float operator()(std::size_t i, std::size_t j) const { return row(i)[j]; }
  Eigen::Map<RowMajor> eigen() { return {row(0), Eigen::Index(rows_), Eigen::Index(cols_)}; }
  Eigen::Map<const RowMajor> eigen() const {
    return {row(0), Eigen::Index(rows_), Eigen::Index(cols_)};
  }
  ///@}

  /** \brief Adds the rows of `other` at the end. A matrix without rows takes on its width. */
  void append(const Matrix& other);

  /** \brief The given rows, in the given order. */
  Matrix select(const std::vector<std::size_t>& rows) const;

  /** \brief Columns as rows. */
  Matrix transposed() const;

 private:
  std::size_t rows_ = 0;
  std::size_t cols_ = 0;
  std::vector<float> values_;
};

}  // namespace shapeseek
