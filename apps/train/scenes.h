#pragma once

#include "catalogue.h"
#include "examples.h"
#include "registration/scene_view.h"

namespace shapeseek::train {

// A generated scene as a pipeline delivers it, with a user's database for it.
struct DrawnScene {
  SceneView view;
  std::vector<Truth> truths;  // Of every object, stored or not. Their scan is the camera's frame.
  std::vector<bool> admitted;
  bool is_biased;  // Whether the sensor has systematic errors.
};

// A table, a room, a bin, flat parts, a stack or a hand, under any sensor. There is none if the
// sensor saw next to nothing.
std::optional<DrawnScene> drawScene(const Catalogue& catalogue, Random& random);

}  // namespace shapeseek::train
