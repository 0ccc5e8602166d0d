#pragma once

#include "detection/scene_objects.h"

namespace shapeseek {

// The share of an object's outline area that is in the frame, and that nothing hides.
double shareVisible(const Sighting& sighting);

// For each object, the others that lie on it: they hide a part of it, and are about to touch it.
std::vector<std::vector<std::size_t>> whatLiesOn(const std::vector<ViewedObject>& objects);

// The objects' numbers in the order asked for.
std::vector<std::size_t> orderOf(const std::vector<ViewedObject>& objects, DetectionOrder order);

}  // namespace shapeseek
