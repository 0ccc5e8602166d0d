#pragma once

#include <shapeseek/synthetic/scenes.h>

namespace shapeseek::synthetic {

/** \brief Objects in a world whose z axis points up from a floor at zero. */
struct Arrangement {
  std::vector<Pose> world_from_model;  ///< For each model.
  Points points;                       ///< A dense sample of all of them.
  float size = 0;                      ///< The mean diagonal of their boxes.
};

/** \brief The box around finite points. */
Eigen::AlignedBox3f boxOf(const Points& points);

/** \brief Puts the meshes down one by one, each as low as it gets without entering another. */
Arrangement arrange(const std::vector<Shape>& models, SceneLayout layout, Random& random);

}  // namespace shapeseek::synthetic
