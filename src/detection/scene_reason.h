#pragma once

#include "detection/scene_objects.h"

namespace shapeseek {

// Why a whole search found no object, and what to try, in one sentence.
std::string whyNothing(const SceneObjects& found, const StoredModels& models,
                       const DetectOptions& options);

}  // namespace shapeseek
