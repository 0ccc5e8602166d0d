#pragma once

#include <shapeseek/synthetic/scenes.h>

namespace shapeseek::synthetic {

/** \brief Objects in a world whose z axis points up from a floor at zero. */
struct Arrangement {
  std::vector<Pose> world_from_model;  ///< For each model.
  Points points;                       ///< A dense sample of all of them.
};

/** \brief Puts the meshes down one by one, each as low as it gets without entering another. */
Arrangement arrange(const std::vector<Shape>& models, SceneLayout layout, Random& random);

/** \brief A hand under the points, with its fingers and thumb curled around them. */
Shape handAround(const Points& points, Random& random);

}  // namespace shapeseek::synthetic
