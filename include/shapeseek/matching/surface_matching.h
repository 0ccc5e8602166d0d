#pragma once

#include <shapeseek/matching/feature_matching.h>
#include <shapeseek/registration/alignment.h>

namespace shapeseek {

/** \brief matchSurfaces() looks for so many places of the smaller surface on the other. */
inline constexpr std::size_t kMatchedPlaces = 640;

/** \brief Which places of two surfaces are the same. */
struct SurfaceMatch {
  std::vector<PointPair> pairs;                ///< Spread over what the surfaces have in common.
  std::optional<Alignment> second_from_first;  ///< If one lies on the other without bending.
};

/** \brief Dense correspondences between two surfaces from coarseToFine(), which may be bent.
 *
 * Shell descriptors propose pairs. If a rigid pose from them lays the smaller surface on the other,
 * it gives the answer. Otherwise the pairs must agree in their distances along the surfaces and in
 * their handedness; each further point then goes where its distances to those pairs are kept.
 *
 * Complete shapes may differ in size. A scan or a piece must have the other surface's size. Of the
 * equal answers for a symmetric shape, one is returned. Surfaces that have little in common get no
 * pairs.
 */
SurfaceMatch matchSurfaces(const Surfels& first, const Surfels& second);

}  // namespace shapeseek
