#include <shapeseek/common/shape.h>

namespace shapeseek {

Color roundColor(const Eigen::Array3f& values) {
  const auto channel = [&](int k) {
    return static_cast<std::uint8_t>(values[k] > 0 ? std::min(values[k], 255.F) + 0.5F : 0);
  };
  return {channel(0), channel(1), channel(2)};
}

Eigen::AlignedBox3d boundingBox(const Shape& shape) {
  Eigen::AlignedBox3f box;
  for (const Eigen::Vector3f& point : shape.points) {
    if (point.allFinite())
      box.extend(point);
  }
  return box.isEmpty() ? Eigen::AlignedBox3d() : box.cast<double>().translated(shape.origin);
}

Shape transformed(Shape shape, const Pose& pose, double scale) {
  const Eigen::Matrix3f rotation = pose.linear().cast<float>();
  const Eigen::Matrix3f linear = static_cast<float>(scale) * rotation;
  // A sensor's (0, 0, 0) for no return would become a measurement.
  const Eigen::Vector3f no_return = -shape.origin.cast<float>();
  for (Eigen::Vector3f& point : shape.points) {
    const bool is_missing = point == no_return && !shape.isMesh();
    point = is_missing ? Eigen::Vector3f::Constant(NAN).eval() : (linear * point).eval();
  }
  for (Eigen::Vector3f& normal : shape.normals)
    normal = rotation * normal;
  shape.origin = pose * (scale * shape.origin);
  if (shape.sensor) {
    shape.sensor->translation() *= scale;
    shape.sensor = pose * *shape.sensor;
  }
  return shape;
}

}  // namespace shapeseek
