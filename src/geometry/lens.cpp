#include <shapeseek/geometry/lens.h>

#include <shapeseek/common/error.h>
#include <shapeseek/common/parallel.h>

#include <algorithm>
#include <numbers>

namespace shapeseek {
namespace {

const Eigen::Vector3f kNoRay = Eigen::Vector3f::Constant(std::numeric_limits<float>::quiet_NaN());

}  // namespace

Lens::Lens(const std::array<double, 4>& intrinsics, std::string_view model,
           const std::vector<double>& distortion)
    : intrinsics_(intrinsics),
      is_fisheye_(model == "equidistant" || model == "fisheye"),
      is_distorted_(is_fisheye_ ||
                    std::ranges::any_of(distortion, [](double k) { return k != 0; })) {
  const auto [fx, fy, cx, cy] = intrinsics;
  if (!(fx > 0 && fy > 0) || !std::isfinite(fx + fy + cx + cy))
    throw InputError("the camera is not calibrated: its focal lengths must be positive");
  if (!is_distorted_)
    return;
  if ((!is_fisheye_ && !model.empty() && model != "plumb_bob" && model != "rational_polynomial") ||
      distortion.size() > distortion_.size()) {
    throw InputError(
        "the distortion model must be plumb_bob, rational_polynomial or equidistant; rectify the "
        "image first");
  }
  std::copy(distortion.begin(), distortion.end(), distortion_.begin());
}

// Brown and Conrady's model has no closed inverse, so it is iterated to a fixed point.
Eigen::Vector3f Lens::undistortedRay(double x, double y) const {
  const auto [k1, k2, p1, p2, k3, k4, k5, k6] = distortion_;
  double u = x;
  double v = y;
  for (int step = 0; step < 50; ++step) {
    const double r2 = u * u + v * v;
    const double shrink =
        (1 + r2 * (k4 + r2 * (k5 + r2 * k6))) / (1 + r2 * (k1 + r2 * (k2 + r2 * k3)));
    const double next_u = (x - 2 * p1 * u * v - p2 * (r2 + 2 * u * u)) * shrink;
    const double next_v = (y - 2 * p2 * u * v - p1 * (r2 + 2 * v * v)) * shrink;
    if (std::abs(next_u - u) + std::abs(next_v - v) < 1e-6 && shrink > 0)
      return Eigen::Vector3d(next_u, next_v, 1).cast<float>();
    u = next_u;
    v = next_v;
  }
  return kNoRay;  // A corner of the image beyond what the calibration covers.
}

// Kannala and Brandt: a ray at the angle t to the axis is imaged at the radius
// t (1 + k1 t^2 + k2 t^4 + k3 t^6 + k4 t^8). Newton's method finds t.
Eigen::Vector3f Lens::fisheyeRay(double x, double y) const {
  const std::array<double, 8>& k = distortion_;
  const double radius = std::hypot(x, y);
  double angle = radius;
  for (int step = 0; step < 20 && angle >= 0 && angle < std::numbers::pi / 2; ++step) {
    const double t2 = angle * angle;
    const double error = angle * (1 + t2 * (k[0] + t2 * (k[1] + t2 * (k[2] + t2 * k[3])))) - radius;
    if (std::abs(error) < 1e-7) {
      const double stretch = radius > 0 ? std::tan(angle) / radius : 1;
      return Eigen::Vector3d(stretch * x, stretch * y, 1).cast<float>();
    }
    angle -= error / (1 + t2 * (3 * k[0] + t2 * (5 * k[1] + t2 * (7 * k[2] + t2 * 9 * k[3]))));
  }
  return kNoRay;  // A depth along the axis says nothing of a ray across it.
}

Shape Lens::unproject(const std::vector<float>& depths, std::uint32_t width) const {
  if (width == 0 || depths.size() % width != 0)
    throw InputError("the depths do not fill whole rows of the image's width");
  Shape cloud;
  cloud.width = width;
  cloud.sensor = Pose::Identity();
  cloud.points.resize(depths.size());
  parallelBlocks(depths.size() / width, 64, [&](std::size_t first_row, std::size_t end_row) {
    const auto [fx, fy, cx, cy] = intrinsics_;
    for (std::size_t row = first_row; row < end_row; ++row) {
      const double y = (static_cast<double>(row) - cy) / fy;
      for (std::size_t column = 0, i = row * width; column < width; ++column, ++i) {
        const double x = (static_cast<double>(column) - cx) / fx;
        if (!(depths[i] > 0 && std::isfinite(depths[i])))
          cloud.points[i] = kNoRay;
        else if (is_distorted_)
          cloud.points[i] = depths[i] * (is_fisheye_ ? fisheyeRay(x, y) : undistortedRay(x, y));
        else
          cloud.points[i] = depths[i] * Eigen::Vector3d(x, y, 1).cast<float>();
      }
    }
  });
  return cloud;
}

}  // namespace shapeseek
