#include "geometry/plane.h"

#include <shapeseek/geometry/surfels.h>

#include <Eigen/Eigenvalues>

#include <algorithm>

namespace shapeseek {

Points pointsOn(const Plane& plane, const Points& points, float tolerance) {
  Points on;
  std::ranges::copy_if(points, std::back_inserter(on), [&](const Eigen::Vector3f& point) {
    return plane.absDistance(point) < tolerance;
  });
  return on;
}

Plane planeThrough(const Points& points) {
  const Eigen::Vector3f centre = Surfels{points, {}}.centre();
  Eigen::Matrix3f moments = Eigen::Matrix3f::Zero();
  for (const Eigen::Vector3f& point : points)
    moments += (point - centre) * (point - centre).transpose();
  const Eigen::Vector3f normal =
      Eigen::SelfAdjointEigenSolver<Eigen::Matrix3f>().computeDirect(moments).eigenvectors().col(0);
  return {normal.dot(centre) < 0 ? normal : -normal, centre};
}

}  // namespace shapeseek
