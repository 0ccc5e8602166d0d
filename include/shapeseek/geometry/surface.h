#pragma once

#include <shapeseek/common/shape.h>

#include <memory>
#include <optional>

namespace shapeseek {

/** \brief What a sensor can see of a shape, as evenly spread points with normals. Every descriptor
 * starts from it.
 *
 * Its coordinates are working coordinates: `(file - shape->origin) * unit`, where an unknown unit
 * counts as 1. `shape->points` are in the same coordinates.
 */
struct Surface {
  Points points;   ///< In random order, so that any prefix is an area-uniform sample.
  Points normals;  ///< Unit length, towards open space. A thin sheet has points on each side.
  Eigen::Vector3f centre = Eigen::Vector3f::Zero();  ///< The mean of the points.
  float radius = 0;                                  ///< From the centre to the farthest point.
  float spread = 0;   ///< The root mean square distance of the points from the centre.
  float spacing = 0;  ///< Each point stands for an area of spacing^2.
  float noise = 0;    ///< The estimated deviation of a cloud's points along their normals.
  std::optional<Eigen::Vector3f> viewpoint;  ///< Where the sensor stood, if this is a single view.
  std::shared_ptr<const Shape> shape;        ///< The cleaned source.
};

/** \brief How finely a Surface is made. */
struct SurfaceOptions {
  std::size_t points = 4000;  ///< About how many points; a sparse cloud gives fewer.
  std::uint64_t seed = 0;     ///< Of the sampling.
};

/** \brief The surface of any mesh or cloud.
 *
 * A mesh gives its outer surface, whatever its winding and inner parts. A cloud loses its stray
 * points. If it is a single view from its stated sensor position or, failing that, from the origin,
 * its normals face the sensor; otherwise they face the more open side.
 * \throws InputError if the shape has too little in it to describe.
 */
Surface makeSurface(const Shape& shape, const SurfaceOptions& options = {});

}  // namespace shapeseek
