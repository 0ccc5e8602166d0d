#pragma once

#include <shapeseek/common/shape.h>

namespace shapeseek {

/** \brief A flat stretch of a scene, such as a table or a wall. */
struct ScenePlane {
  Eigen::Vector3f centre;      ///< A point of it.
  Eigen::Matrix3f axes;        ///< In rows: its normal, its width and its length.
  Eigen::AlignedBox3f extent;  ///< Around its points, along those axes.
  float tolerance = 0;         ///< How far its points stray from it.

  /** \brief A point along the axes, from the centre. */
  Eigen::Vector3f local(const Eigen::Vector3f& point) const { return axes * (point - centre); }

  /** \brief Whether a point from local() lies over or under it. */
  bool spans(const Eigen::Vector3f& at) const {
    return extent.contains(Eigen::Vector3f(extent.center().x(), at.y(), at.z()));
  }
};

/** \brief Finds the planes that are more than `least_diameter` across, and removes their points.
 *
 * Sensors bend large planes by far more than their noise, so points are removed by their distance
 * from small local fits. Thin objects on a bent table stay.
 */
std::vector<ScenePlane> takeLargePlanes(Points& points, float least_diameter);

}  // namespace shapeseek
