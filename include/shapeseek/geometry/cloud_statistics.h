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

/** \brief The median of each coordinate. */
Eigen::Vector3f medianPoint(const Points& cloud);

/** \brief The cloud without small clumps that lie far from its bulk, such as the bits of background
 * that a segmenter lets through. */
Points withoutFarClumps(const Points& cloud);

/** \brief Where the sensor stood, if `points` are a single view from the cloud's stated sensor or,
 * failing that, from its file's origin. Files state a sensor there whether or not there was one.
 * \param cloud In working coordinates.
 * \param points Those of its points that are tested.
 * \param spacing Theirs. */
std::optional<Eigen::Vector3f> findViewpoint(const Shape& cloud, const Points& points,
                                             float spacing);

}  // namespace shapeseek
