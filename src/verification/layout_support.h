#pragma once

#include <shapeseek/verification/weak_shape_model.h>

namespace shapeseek {

/** Features' positions, each with the unit in which it measures distances. */
struct ScaledPoints {
  Points points;
  std::vector<float> scales;
};

/** For each pair, the sum in Knopp et al.'s equation 2. */
std::vector<float> layoutSupport(const ScaledPoints& first, const ScaledPoints& second,
                                 const std::vector<FeaturePair>& pairs);

}  // namespace shapeseek
