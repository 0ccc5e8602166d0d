#pragma once

#include <shapeseek/common/polygon.h>

/** \brief The parts of the synthetic module that users do not see. */
namespace shapeseek::synthetic {

using Point2 = Outline::value_type;

inline constexpr double kHalfTurn = 3.14159265358979323846;
inline constexpr double kFullTurn = 2 * kHalfTurn;

inline Point2 polar(double radius, double angle) {
  return {radius * std::cos(angle), radius * std::sin(angle)};
}

/** \brief A regular polygon, counter-clockwise. */
Outline circle(const Point2& centre, double radius, int segments);

/** \brief The polygon with each corner replaced by an arc, as large as `radius` if there is room.
 */
Outline rounded(const Outline& corners, double radius, int segments);

/** \brief The solid between `bottom` at height z0 and `top`, which has as many corners, at z1. The
 * holes go straight through. */
Shape loft(const Outline& bottom, const Outline& top, const std::vector<Outline>& holes, double z0,
           double z1);

inline Shape extrude(const Outline& outline, const std::vector<Outline>& holes, double z0,
                     double z1) {
  return loft(outline, outline, holes, z0, z1);
}

/** \brief The solid that a closed profile of (radius, z) sweeps about the z axis. */
Shape revolve(const Outline& profile, int segments);

/** \brief A round bar along the path, or a pipe if `bore` is not 0. */
Shape tube(const std::vector<Eigen::Vector3d>& path, double radius, double bore, int segments);

/** \brief The pose that turns the z axis to `direction`, and takes zero to `position`. */
Pose along(const Eigen::Vector3d& direction, const Eigen::Vector3d& position);

/** \brief Adds a solid to a mesh whose origin is zero. */
void append(Shape& mesh, const Shape& solid, const Pose& pose = Pose::Identity());

}  // namespace shapeseek::synthetic
