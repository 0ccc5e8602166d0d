#pragma once

#include "detection/scene_objects.h"

namespace shapeseek {

// What the user is told of the objects that were found in a scene.
Detections answerFor(const SceneObjects& found, const WorkingScene& scene,
                     const StoredModels& models, const DetectOptions& options,
                     const Deadline& deadline);

}  // namespace shapeseek
