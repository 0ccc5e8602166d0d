#include <shapeseek/common/error.h>
#include <shapeseek/geometry/cleaning.h>
#include <shapeseek/geometry/cloud_statistics.h>
#include <shapeseek/geometry/virtual_scanner.h>

namespace shapeseek {
namespace {

SensorFaults faultsOf(const ScanOptions& options, float pixel, Random& random) {
  if (!options.sensor_kind)
    return options.faults;
  SensorFaults faults = drawSensor(*options.sensor_kind, pixel, random);
  faults.hidden_share = options.faults.hidden_share;
  if (options.faults.noise > 0)
    faults.noise = options.faults.noise;
  return faults;
}

}  // namespace

Shape toCloud(const DepthImage& image) {
  Shape cloud;
  cloud.width = image.camera.width;
  cloud.sensor = Pose::Identity();
  cloud.points.assign(image.depth.size(), Eigen::Vector3f::Constant(NAN));
  for (std::size_t i = 0; i < image.depth.size(); ++i) {
    const auto [v, u] = std::div(static_cast<int>(i), image.camera.width);
    if (image.depth[i] < DepthImage::kEmpty)
      cloud.points[i] =
          image.camera.unproject(static_cast<float>(u), static_cast<float>(v), image.depth[i]);
  }
  return cloud;
}

VirtualScan scanShape(const Shape& shape, const ScanOptions& options) {
  if (options.distance <= 1 || options.pixels < 1 || options.pixels > 8192)
    throw UsageError("a scan needs a distance of more than one radius, and 1 to 8192 pixels");
  const std::optional<Shape> cloud = shape.isMesh() ? std::nullopt : std::optional(cleaned(shape));
  const Shape& seen = cloud ? *cloud : shape;
  const Sphere sphere = boundingSphere(seen.points);
  if (sphere.radius <= 0)
    throw InputError("the shape has no extent, so there is nothing to scan");

  Random random(options.seed);
  const Eigen::Vector3f direction = options.direction.value_or(random.direction()).normalized();
  const Camera camera =
      Camera::lookingAt(sphere.centre + options.distance * sphere.radius * direction, sphere.centre,
                        sphere.radius, options.pixels);
  DepthImage image = seen.isMesh()
                         ? renderMesh(seen, camera)
                         : renderPoints(seen.points, 2 * estimateSpacing(seen.points), camera);
  addFaults(image, faultsOf(options, options.distance * sphere.radius / camera.fx, random), random);

  VirtualScan scan{toCloud(image), camera.camera_from_shape * Eigen::Translation3d(-seen.origin)};
  std::erase_if(scan.cloud.points, [](const auto& point) { return point.hasNaN(); });
  scan.cloud.width = 0;
  scan.cloud.unit = seen.unit;
  return scan;
}

}  // namespace shapeseek
