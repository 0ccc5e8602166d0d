#include <shapeseek/common/error.h>
#include <shapeseek/common/statistics.h>
#include <shapeseek/geometry/cleaning.h>
#include <shapeseek/geometry/cloud_statistics.h>
#include <shapeseek/geometry/virtual_scanner.h>

namespace shapeseek {
namespace {

// Neighbouring pixels whose surface would be steeper than this many pixel widths are a depth step.
constexpr float kStepSlope = 8;

// Unit normal noise on a coarse lattice, interpolated and scaled back to unit variance.
class SmoothNoise {
 public:
  SmoothNoise(const Camera& camera, float pixels, Random& random)
      : step_(1 / std::max(pixels, 1.F)), width_(cellOf(camera.width) + 2) {
    values_.resize(static_cast<std::size_t>(width_) * (cellOf(camera.height) + 2));
    for (float& value : values_)
      value = random.normal();
  }

  float at(int u, int v) const {
    const float s = step_ * static_cast<float>(u) - static_cast<float>(cellOf(u));
    const float t = step_ * static_cast<float>(v) - static_cast<float>(cellOf(v));
    const float* corner = &values_[cellOf(v) * width_ + cellOf(u)];
    const Eigen::Vector4f weights((1 - s) * (1 - t), s * (1 - t), (1 - s) * t, s * t);
    return weights.normalized().dot(
        Eigen::Vector4f(corner[0], corner[1], corner[width_], corner[width_ + 1]));
  }

 private:
  int cellOf(int pixel) const { return static_cast<int>(step_ * static_cast<float>(pixel)); }

  float step_;
  int width_;
  std::vector<float> values_;
};

void hideBehindEdge(DepthImage& image, float share, Random& random) {
  const float turn = random.uniform(0, 2 * M_PI);
  const auto along = [&](std::size_t i) {
    const auto [v, u] = std::div(static_cast<int>(i), image.camera.width);
    return std::cos(turn) * static_cast<float>(u) + std::sin(turn) * static_cast<float>(v);
  };
  std::vector<float> places;
  for (std::size_t i = 0; i < image.depth.size(); ++i) {
    if (image.depth[i] < DepthImage::kEmpty)
      places.push_back(along(i));
  }
  const float edge = quantile(places, share);
  for (std::size_t i = 0; i < image.depth.size(); ++i) {
    if (along(i) < edge)
      image.depth[i] = DepthImage::kEmpty;
  }
}

}  // namespace

void addFaults(DepthImage& image, const SensorFaults& faults, Random& random) {
  const Camera& camera = image.camera;
  const std::vector<float> perfect = image.depth;
  const auto depth_at = [&](int u, int v) {
    const bool inside = u >= 0 && v >= 0 && u < camera.width && v < camera.height;
    return inside ? perfect[v * camera.width + u] : DepthImage::kEmpty;
  };
  const SmoothNoise noise(camera, faults.correlation, random);
  const float steepest = 1 / std::tan(std::max(faults.grazing_angle, 1e-6F));

  for (int v = 0; v < camera.height; ++v) {
    for (int u = 0; u < camera.width; ++u) {
      float& depth = image.depth[v * camera.width + u];
      if (depth == DepthImage::kEmpty)
        continue;
      const float pixel = depth / camera.fx;
      float squared_slope = 0;
      float step = 0;
      for (const auto& [du, dv] : {std::pair(1, 0), std::pair(0, 1)}) {
        const float before = depth_at(u - du, v - dv) - depth;
        const float after = depth_at(u + du, v + dv) - depth;
        const float gentler = std::min(std::abs(before), std::abs(after));
        squared_slope += std::isfinite(gentler) ? gentler * gentler / (pixel * pixel) : 0;
        for (const float rise : {before, after})
          step = std::isfinite(rise) ? std::max(step, rise) : step;
      }
      if (step > kStepSlope * pixel && random.uniform() < faults.flying_share)
        depth += step * random.uniform();
      depth += faults.noise * noise.at(u, v);
      if (squared_slope > steepest * steepest)
        depth = DepthImage::kEmpty;
    }
  }
  if (faults.hidden_share > 0)
    hideBehindEdge(image, faults.hidden_share, random);
}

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
  addFaults(image, options.faults, random);

  VirtualScan scan{toCloud(image), camera.camera_from_shape * Eigen::Translation3d(-seen.origin)};
  Points& points = scan.cloud.points;
  points.erase(std::remove_if(points.begin(), points.end(),
                              [](const auto& point) { return point.hasNaN(); }),
               points.end());
  scan.cloud.width = 0;
  scan.cloud.unit = seen.unit;
  return scan;
}

}  // namespace shapeseek
