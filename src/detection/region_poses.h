#pragma once

#include "detection/scene_region.h"
#include "identification/identifier_stages.h"

namespace shapeseek {

// A model whose diameter is fewer of the sensor's points than this is not looked for.
inline constexpr float kFewestPixelsAcross = 16;

// The models that a scene may hold.
struct Candidates {
  const std::vector<bool>& admitted;
  std::span<const std::size_t> present;  // Those that it seems to hold so far.
};

// Rough poses for what a region belongs to, the best at a glance first. No two are alike.
std::vector<Hypothesis> posesOfRegion(const Identifier::Stages& stages, const SceneView& scene,
                                      const SceneRegion& region, const Candidates& candidates);

}  // namespace shapeseek
