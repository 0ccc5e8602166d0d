#pragma once

#include <shapeseek/common/matrix.h>

#include <cstdint>
#include <vector>

namespace shapeseek {

/** \brief a * b, on the calling thread, in the widest vector code that the processor has. */
Matrix multiply(const Matrix& a, const Matrix& b);

/** \brief For each row x of `points`, the column j of `weights` that maximises x . w_j + bias_j;
 * the first of equals. With w_j = c_j and bias_j = -|c_j|^2 / 2 it is the nearest centre c_j. */
std::vector<std::uint32_t> bestColumns(const Matrix& points, const Matrix& weights,
                                       const std::vector<float>& bias);

}  // namespace shapeseek
