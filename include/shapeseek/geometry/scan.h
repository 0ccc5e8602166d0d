#pragma once

#include <shapeseek/geometry/normals.h>
#include <shapeseek/geometry/surfels.h>

namespace shapeseek {

/** \brief What a sensor measured of one object, ready for aligning models to it and for measuring
 * their fit. Its coordinates are working coordinates, as in Surface. */
struct Scan {
  Surfels surfels;  ///< From coarse to fine. In a single view, they face the viewpoint.
  /** \brief Points of the surface's open edges, from coarse to fine. Their normals lie in the
   * surface and point out of it. */
  Surfels outline;
  /** \brief For each surfel, whether it is clear of the outline and of sharp bends, where sensors
   * and masks err most. */
  std::vector<bool> is_interior;
  Points measured;       ///< A denser sample of the measured points. None for a part of a scene.
  float resolution = 0;  ///< The spacing of the measured points.
  float scatter = 0;     ///< Their deviation about local planes.
  /** \brief How far each point is from its own plane, as a share of that. It is about 1 for white
   * noise, and less the more a sensor smooths. */
  float grain = 0;
  float size = 0;  ///< The root mean square distance of the object's points from their mean.
  std::optional<Eigen::Vector3f> viewpoint;  ///< Where the sensor stood, if this is a single view.
  /** \brief Whether the viewpoint follows from the points alone. They cannot tell a bump from a
   * hollow, so it may as well be on the opposite side: see turnedOver(). */
  bool is_side_guessed = false;
  std::shared_ptr<const Shape> shape;  ///< The cleaned source, whose origin and unit lead back.
  Shape colored;  ///< Some of the points with their colours, like `shape`'s. None without colour.
  /** \brief The cleaned source if it is a mesh, in its file's unit. Its triangles show faces that
   * are too narrow for the surfels. */
  std::shared_ptr<const Shape> mesh;
  float support_share = 0;  ///< Of its source, if a table was taken away from that.

  /** \brief Sets the outline, the interior and the grain from each surfel's plane, fitted within
   * `reach`. */
  void traceOutline(const std::vector<LocalPlane>& planes, float reach);

  /** \brief One of the `points` of a shape in the file's coordinates, in working coordinates. */
  Eigen::Vector3f working(const Shape& source, const Eigen::Vector3f& point) const;

  /** \brief The same points as seen from the opposite side. There must be a viewpoint. */
  Scan turnedOver() const;
};

/** \brief The scan in a cloud or a mesh that shows one object.
 *
 * How it was delivered makes little difference: repeated points, a device's values for no data and
 * far clumps are dropped, a mesh stands for its points, and the viewpoint of a single view is
 * recovered where the file does not give it.
 * \throws InputError if the shape has too little in it to describe. */
Scan makeScan(const Shape& shape);

}  // namespace shapeseek
