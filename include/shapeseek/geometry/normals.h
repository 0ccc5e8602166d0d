#pragma once

#include <shapeseek/common/random.h>
#include <shapeseek/geometry/point_grid.h>

#include <optional>

namespace shapeseek {

/** \brief The plane that best fits a neighbourhood. */
struct LocalPlane {
  Eigen::Vector3f normal = Eigen::Vector3f::UnitZ();  ///< Unit length, of either sign.
  float offset = 0;     ///< From the place asked for to the plane, along the normal.
  float deviation = 0;  ///< The root mean square distance of the neighbours from the plane.
  float support = 0;    ///< How many neighbours there are.
  /** \brief From the place to their mean, along the plane. It is long at an edge. */
  Eigen::Vector3f drift = Eigen::Vector3f::Zero();
};

/** \brief At each place, the plane of the points of `cloud` that are within its reach. */
std::vector<LocalPlane> fitPlanes(const PointGrid& cloud, const Points& places);

/** \brief The deviation of a cloud's points about its surface, from planes fitted to it. */
float scatterOf(const std::vector<LocalPlane>& planes);

/** \brief Places on a cloud, each with its plane. */
struct PlaneSample {
  Points points;                   ///< In random order.
  std::vector<LocalPlane> planes;  ///< One for each point.

  /** \brief The planes' normals, turned towards the viewpoint if there is one. */
  Points normals(const std::optional<Eigen::Vector3f>& viewpoint) const;
};

/** \brief Chooses places at least `distance` apart among the candidates, and fits their planes to
 * `cloud`. A place with fewer neighbours than `least_support` is a stray point, and is left out. */
PlaneSample samplePlanes(const PointGrid& cloud, Points candidates, float distance,
                         float least_support, Random& random);

/** \brief Turns each normal to the side from which its point can be seen from more directions. A
 * point that is about as open on both sides is repeated with the opposite normal. Each point stands
 * for an area of spacing^2.
 * \return The index of each point that was repeated. */
std::vector<std::size_t> orientByOpenness(Points& points, Points& normals, float spacing);

}  // namespace shapeseek
