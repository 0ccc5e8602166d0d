#pragma once

#include <shapeseek/geometry/point_grid.h>
#include <shapeseek/geometry/scene_planes.h>
#include <shapeseek/geometry/surfels.h>

namespace shapeseek {

/** \brief A cluttered scene, as far as it can hold objects of the sizes looked for. Its coordinates
 * are working coordinates, as in Surface. */
struct SceneSurface {
  Shape shape;                     ///< The cleaned source.
  std::vector<ScenePlane> planes;  ///< Those too large to be part of an object.
  Surfels surfels;                 ///< Of all that is off those planes, from coarse to fine.
  PointGrid measured;              ///< The points that the surfels' normals were fitted to.
  float resolution = 0;            ///< The spacing of the sensor's points.
  float spacing = 0;               ///< Of the surfels.
  std::optional<Eigen::Vector3f> viewpoint;  ///< Where the sensor stood, if this is a single view.

  /** \brief The deviation of the measured points along their normals, near the given places. */
  float scatterAt(const Points& places) const;
};

/** \brief The surface of a scene, with no surfels if it is empty.
 * \param scene A cloud, organized or not, or a mesh.
 * \param spacing The finest that is of use.
 * \param largest The diameter of the largest object. */
SceneSurface makeSceneSurface(const Shape& scene, float spacing, float largest);

}  // namespace shapeseek
