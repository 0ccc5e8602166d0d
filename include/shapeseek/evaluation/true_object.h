#pragma once

#include <shapeseek/common/shape.h>

#include <string>

namespace shapeseek {

/** \brief An object that a scan or a scene is known to show. */
struct TrueObject {
  std::string model;  ///< Its name. An empty one, or one that is not stored, means a stranger.
  /** \brief As in Recognition. Without it, the right name is enough. */
  std::optional<Pose> scan_from_model = {};
  std::optional<double> scale = {};  ///< As in Recognition. A judge takes none for 1.
  /** \brief A pose is right if it puts nine tenths of the surface within this share of the model's
   * diameter of the truly posed surface. */
  double tolerance = 0.02;
};

}  // namespace shapeseek
