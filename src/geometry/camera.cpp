#include <shapeseek/geometry/camera.h>

#include <algorithm>
#include <cmath>

namespace shapeseek {

Camera Camera::lookingAt(const Eigen::Vector3f& eye, const Eigen::Vector3f& centre, float radius,
                         int pixels) {
  const Eigen::Vector3d forward = (centre - eye).cast<double>().normalized();
  const Eigen::Vector3d right = forward.unitOrthogonal();
  const float sine = std::min(radius / (centre - eye).norm(), 0.95F);

  Camera camera;
  camera.width = camera.height = pixels;
  camera.fx = camera.fy = 0.5F * static_cast<float>(pixels) * std::sqrt(1 - sine * sine) / sine;
  camera.cx = camera.cy = 0.5F * static_cast<float>(pixels - 1);
  camera.camera_from_shape.linear() << right.transpose(), forward.cross(right).transpose(),
      forward.transpose();
  camera.camera_from_shape.translation() = -camera.camera_from_shape.linear() * eye.cast<double>();
  return camera;
}

Points sphereDirections(std::size_t count) {
  const double golden_angle = M_PI * (3 - std::sqrt(5.0));
  Points directions;
  for (std::size_t i = 0; i < count; ++i) {
    const double z = 1 - static_cast<double>(2 * i + 1) / static_cast<double>(count);
    const double across = std::sqrt(1 - z * z);
    const double turn = golden_angle * static_cast<double>(i);
    directions.emplace_back(across * std::cos(turn), across * std::sin(turn), z);
  }
  return directions;
}

}  // namespace shapeseek
