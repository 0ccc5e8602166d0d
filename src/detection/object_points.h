#pragma once

#include "detection/scene_objects.h"

namespace shapeseek {

// For each object, the points of the scene as it was given that lie on it, and nearer than on any
// other. `working` is that scene in working coordinates.
std::vector<std::vector<std::uint32_t>> pointsOf(const std::vector<ViewedObject>& objects,
                                                 const Shape& scene, const Shape& working,
                                                 const StoredModels& models);

}  // namespace shapeseek
