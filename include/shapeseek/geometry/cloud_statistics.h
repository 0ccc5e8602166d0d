#pragma once

#include <shapeseek/common/shape.h>

namespace shapeseek {

/** \brief A sphere around points. */
struct Sphere {
  Eigen::Vector3f centre;  ///< The centre of their box.
  float radius;            ///< To the farthest of them.
};

/** \brief The sphere around the finite points. */
Sphere boundingSphere(const Points& points);

/** \brief The side of the square of surface that a typical point of the cloud stands for. */
float estimateSpacing(const Points& cloud);

/** \brief The cloud without small clumps that lie far from its bulk, such as the bits of background
 * that a segmenter lets through. */
Points withoutFarClumps(const Points& cloud);

/** \brief Whether a sensor at `sensor`, looking along +z of that frame, could have measured the
 * cloud in one shot. Files state a sensor at the origin whether or not there was one. */
bool isSingleView(const Points& cloud, float spacing, const Pose& sensor, bool is_stated);

}  // namespace shapeseek
