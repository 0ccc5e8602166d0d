#pragma once

#include <shapeseek/geometry/point_grid.h>

namespace shapeseek {

/** \brief The plane that best fits a neighbourhood. */
struct LocalPlane {
  Eigen::Vector3f normal = Eigen::Vector3f::UnitZ();  ///< Unit length, of either sign.
  float offset = 0;     ///< From the place asked for to the plane, along the normal.
  float deviation = 0;  ///< The root mean square distance of the neighbours from the plane.
  float support = 0;    ///< How many neighbours there are.
};

/** \brief At each place, the plane of the points of `cloud` that are within its reach. */
std::vector<LocalPlane> fitPlanes(const PointGrid& cloud, const Points& places);

/** \brief Turns each normal to the side from which its point can be seen from more directions. A
 * point that is about as open on both sides is repeated with the opposite normal. Each point stands
 * for an area of spacing^2. */
void orientByOpenness(Points& points, Points& normals, float spacing);

}  // namespace shapeseek
