#pragma once

#include <shapeseek/common/bytes.h>

#include <array>

namespace shapeseek {

/** \brief A descriptor in 32 bytes. Codes are compared by the sum of their bytes' absolute
 * differences; the first bytes tell the most. */
using Code = std::array<std::uint8_t, 32>;

/** \brief A projection of descriptors that is learned from pairs which show the same place, such as
 * a model and a simulated scan of it. No labels are needed.
 *
 * With W the covariance of the pairs' differences and T that of all descriptors, it keeps the
 * solutions v of T v = lambda W v with the largest lambda: the directions in which places differ
 * most, measured in how much one place varies.
 */
class PairMetric {
 public:
  PairMetric() = default;

  /** \brief Row i of `one` and row i of `other` show the same place. */
  static PairMetric learn(const Matrix& one, const Matrix& other);

  /** \brief What write() wrote, for descriptors of the given length. */
  static PairMetric read(ByteReader& reader, std::size_t descriptor_size);

  /** \brief Appends the projection to a record. */
  void write(ByteWriter& writer) const;

  /** \brief The projected rows, at unit length. */
  Matrix project(const Matrix& descriptors) const;

 private:
  Matrix directions_;  // One column for each byte of a code.
  Matrix offset_;      // The projected mean.
};

/** \brief The code of each row that PairMetric::project() gave. */
std::vector<Code> toCodes(const Matrix& projected);

}  // namespace shapeseek
