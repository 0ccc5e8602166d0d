#pragma once

#include "registration/scene_view.h"

namespace shapeseek {

// How the bulk of a scene has moved between two views, as it does when the camera moves: the map
// from the first camera's frame to the second's. The guesses are refined, and the first is returned
// as it is unless another is clearly better.
Alignment sceneMotion(const SceneView& before, const SceneView& after,
                      std::span<const Alignment> guesses);

}  // namespace shapeseek
