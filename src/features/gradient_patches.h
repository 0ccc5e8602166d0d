#pragma once

#include "features/height_views.h"

namespace shapeseek {

/** Patches come in this many sizes, each sqrt(2) times the last. */
inline constexpr std::size_t kPatchSizes = 4;

/** A patch's descriptor is 3 x 3 cells of 8 directions. */
inline constexpr std::size_t kPatchLength = 72;

/** Describes the patch around each of `pixels` (row * side + column). The first quarter of them
 * have the smallest size, and so on. Writes kPatchLength numbers for each. */
void describePatches(const HeightView& view, const std::vector<int>& pixels, float* descriptors);

}  // namespace shapeseek
