#pragma once

#include <shapeseek/features/describer.h>

namespace shapeseek {

/** \brief A place on one shape and the same place on another, each in its working coordinates. */
struct PointPair {
  Eigen::Vector3f first;   ///< On the first shape.
  Eigen::Vector3f second;  ///< On the second shape.
  float score;             ///< From 0 to 1; higher is surer.
};

/** \brief Matches features by the ratio test, as Knopp et al.'s section 6 does.
 *
 * A position of `first` pairs with the position of `second` that has the nearest descriptor, if the
 * next position's is at least 1 / `ratio` times as far. The score is 1 less that quotient. A
 * position may have several descriptors, and is in at most one pair. */
std::vector<PointPair> matchFeatures(const Features& first, const Features& second,
                                     float ratio = 0.8F);

/** \brief A shape's features, with those of its relatives that matchFeatures() puts on them. Each
 * place then has several descriptors, and is found in more guises. */
Features withFeaturesOf(const Features& own, const std::vector<Features>& relatives);

}  // namespace shapeseek
