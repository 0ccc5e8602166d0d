#pragma once

#include <shapeseek/identification/detection.h>

#include "identification/region_search.h"

namespace shapeseek {

struct SceneResult {
  SceneSurface surface;
  std::vector<Candidate> candidates;  // Of every region that was searched.
  std::vector<Candidate> objects;     // Those that are likely, and hold together.
};

// Searches region after region of a scene, until what is left unexplained yields nothing more.
SceneResult searchScene(const Identifier::Stages& stages, const Shape& scene,
                        const DetectOptions& options, const Deadline& deadline,
                        const Network& network = sceneNetwork());

}  // namespace shapeseek
