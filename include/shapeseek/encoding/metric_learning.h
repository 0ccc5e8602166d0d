#pragma once

#include <shapeseek/common/matrix.h>

namespace shapeseek {

/** \brief What a metric is learned from. Each row is the difference x - y of two descriptors. */
struct MetricExamples {
  Matrix right;   ///< Similar descriptors of the same place.
  Matrix wrong;   ///< Similar descriptors of different places.
  Matrix random;  ///< Descriptors drawn at random.
};

/** \brief Learns a linear map W of descriptors with large margins (Philbin et al., 2010).
 *
 * With d = |(x - y) W|^2 and L(z) = ln(1 + exp(-z)), it descends from the identity on
 * mean L((b1 - d) / t) over right + mean L((d - b1) / t) over wrong + mean L((d - b2) / t) over
 * random pairs. b1 lies halfway between the first mean d of right and wrong pairs, b2 halfway
 * between those of wrong and random pairs, and t = b1 / 4.
 * \throws InputError if a kind of pair is missing.
 */
Matrix learnMetric(const MetricExamples& examples);

}  // namespace shapeseek
