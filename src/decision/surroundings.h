#pragma once

#include "decision/sighting.h"

namespace shapeseek {

// Sets the measures of the outline and of the support. The sighting has its tolerance and noise.
void measureSurroundings(const SceneView& scene, const ModelView& view, Sighting& sighting);

}  // namespace shapeseek
