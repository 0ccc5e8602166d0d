#pragma once

#include <shapeseek/geometry/surfels.h>

namespace shapeseek {

/** \brief Where the sensor of a single view stood. */
struct Viewpoint {
  Eigen::Vector3f position;  ///< In working coordinates.
  bool is_certain;           ///< The file states it, or the points lie on a lattice of its rays.
};

/** \brief Where the sensor stood, if `points` are a single view from the cloud's stated sensor or,
 * failing that, from its file's origin. Files state a sensor there whether or not there was one.
 * \param cloud In working coordinates.
 * \param points Those of its points that are tested.
 * \param spacing Theirs. */
std::optional<Viewpoint> findViewpoint(const Shape& cloud, const Points& points, float spacing);

/** \brief A place from which one object's surfels can be a single view, if there is any: no surfel
 * hides another from there, and few are seen edge-on. Of the two opposite places it is the one
 * towards which the surface bulges.
 * \param surfels From coarse to fine. Their normals may have either sign. */
std::optional<Viewpoint> recoverViewpoint(const Surfels& surfels);

}  // namespace shapeseek
