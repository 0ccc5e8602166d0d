#pragma once

#include <shapeseek/matching/surface_matching.h>

namespace shapeseek {

/** A guess at the size of a source surface on a target, and how alike their places are then. */
struct SizeGuess {
  float scale;      ///< Target lengths per source length.
  Matrix likeness;  ///< The descriptors' cosine for each first source surfel and target surfel.
};

/** The bending half of matchSurfaces(). The target has a surfel for each column of a likeness. */
std::vector<PointPair> matchBent(const Surfels& source, const Surfels& target,
                                 const std::vector<SizeGuess>& guesses);

}  // namespace shapeseek
