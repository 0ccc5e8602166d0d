#pragma once

#include <Eigen/Core>

namespace shapeseek {

/** \brief How well a posed model agrees with a scan. */
struct Evidence {
  double explained = 0;  ///< The share of the scan that lies on the model.
  double misfit = 0;     ///< The share that runs alongside or inside the model, but not on it.
  double foreign = 0;    ///< The share in other patches, such as a table or a fixture.
  double residual = 0;   ///< The typical distance of the explained points from the model.
  double noise = 0;      ///< The distance that the scan's own noise would cause.
  double seen = 0;       ///< The share of the model's outer surface that the scan covers.
  double covered = 0;    ///< The same share of what faces the sensor; `seen` if there is none.
  double violated = 0;   ///< The share of the view in which the sensor saw through the model.
};

/** \brief An axis about which a model turns onto itself. */
struct Symmetry {
  Eigen::Vector3d point;  ///< On the axis.
  Eigen::Vector3d axis;   ///< Unit length.
  int order = 0;          ///< A turn of 360 / order degrees does it; 0 where every turn does.
};

}  // namespace shapeseek
