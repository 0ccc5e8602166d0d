#pragma once

#include <shapeseek/common/shape.h>

namespace shapeseek {

/** \brief A pinhole camera. It looks along +z, with x to the right and y down, and the centre of
 * pixel (u, v) sees the ray ((u - cx) / fx, (v - cy) / fy, 1). */
struct Camera {
  int width = 640;                            ///< In pixels.
  int height = 480;                           ///< In pixels.
  float fx = 525;                             ///< Focal length in pixel widths.
  float fy = 525;                             ///< Focal length in pixel heights.
  float cx = 319.5F;                          ///< Column of the optical axis.
  float cy = 239.5F;                          ///< Row of the optical axis.
  Pose camera_from_shape = Pose::Identity();  ///< Acts on `Shape::points`, without the origin.

  /** \brief A square camera at `eye` whose image just holds the given sphere. */
  static Camera lookingAt(const Eigen::Vector3f& eye, const Eigen::Vector3f& centre, float radius,
                          int pixels);

  /** \brief The point that pixel (u, v) sees at `depth`, in the camera's frame. */
  Eigen::Vector3f unproject(float u, float v, float depth) const {
    return {(u - cx) / fx * depth, (v - cy) / fy * depth, depth};
  }

  /** \brief Column and row of a point of the camera's frame. */
  Eigen::Vector2f project(const Eigen::Vector3f& point) const {
    return {point.x() / point.z() * fx + cx, point.y() / point.z() * fy + cy};
  }
};

/** \brief `count` unit vectors spread evenly over the sphere. */
Points sphereDirections(std::size_t count);

}  // namespace shapeseek
