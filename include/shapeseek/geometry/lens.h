#pragma once

#include <shapeseek/common/shape.h>

#include <string_view>

namespace shapeseek {

/** \brief A calibrated camera, in the terms of ROS's `CameraInfo` and of OpenCV. */
class Lens {
 public:
  /** \param intrinsics fx, fy, cx and cy, in pixels.
   * \param model "plumb_bob", "rational_polynomial" or "equidistant". Without distortion, any
   * other name is an ideal camera too.
   * \param distortion Up to eight of k1, k2, p1, p2, k3, k4, k5 and k6; k1 to k4 if equidistant.
   * \throws InputError if the camera is not calibrated, or has another kind of lens. */
  explicit Lens(const std::array<double, 4>& intrinsics, std::string_view model = {},
                const std::vector<double>& distortion = {});

  /** \brief The organized cloud, in the camera's frame, of depths along the optical axis. A depth
   * that is not positive and finite gives NaN. */
  Shape unproject(const std::vector<float>& depths, std::uint32_t width) const;

 private:
  Eigen::Vector3f undistortedRay(double x, double y) const;
  Eigen::Vector3f fisheyeRay(double x, double y) const;

  std::array<double, 4> intrinsics_;
  std::array<double, 8> distortion_{};
  bool is_fisheye_;
  bool is_distorted_;
};

}  // namespace shapeseek
