#pragma once

#include <shapeseek/registration/alignment.h>

namespace shapeseek {

/** \brief A place in a scan, and the place in a model that looks like it. */
struct PlaceMatch {
  Eigen::Vector3f scan_point;    ///< In the scan.
  Eigen::Vector3f scan_normal;   ///< Unit length.
  Eigen::Vector3f model_point;   ///< In the model.
  Eigen::Vector3f model_normal;  ///< Unit length.
  float slack;                   ///< How far a right match may be from the true place.
};

/** \brief The most matches that consensusAlignments() looks at. */
inline constexpr std::size_t kMostPlaceMatches = 256;

/** \brief Up to `count` rigid maps from scan to model, each fitted to matches that all agree.
 *
 * Two matches agree if the distance and the angles between their oriented points are the same in
 * scan and model. Each seed match is grown greedily into a clique of that relation. Nothing is
 * drawn at random, and a handful of right matches among hundreds is enough.
 */
std::vector<Alignment> consensusAlignments(const std::vector<PlaceMatch>& matches,
                                           std::size_t count);

}  // namespace shapeseek
