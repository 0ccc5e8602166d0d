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

/** \brief For a few of the points, the distance to the `rank`-th nearest that is no copy. */
std::vector<float> neighbourDistances(const Points& cloud, std::size_t rank);

/** \brief The side of the square of surface that a typical point of the cloud stands for. */
float estimateSpacing(const Points& cloud);

/** \brief The median of each coordinate. */
Eigen::Vector3f medianPoint(const Points& cloud);

/** \brief The cloud without small clumps that lie far from its bulk, such as the bits of background
 * that a segmenter lets through. */
Points withoutFarClumps(const Points& cloud);

}  // namespace shapeseek
