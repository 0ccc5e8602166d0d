#include <shapeseek/common/statistics.h>
#include <shapeseek/geometry/cloud_statistics.h>
#include <shapeseek/geometry/render.h>
#include <shapeseek/geometry/viewpoint.h>

#include <ranges>

namespace shapeseek {
namespace {

constexpr float kMostHidden = 0.04F;  // Of a single view's points, by noise and flying pixels.
constexpr float kUsualRange = 8;      // Of a sensor, in radii of what it sees.

// A sensor's rays form a lattice, where every ray is about as far from its nearest neighbour. Seen
// from anywhere else the ratio below is that of random points, 0.42.
bool raysFormLattice(Points cloud, const Eigen::Vector3f& eye) {
  for (Eigen::Vector3f& point : cloud)
    point = (point - eye).normalized();
  const std::vector<float> gaps = neighbourDistances(cloud, 1);
  return quantile(gaps, 0.15) > 0.85F * quantile(gaps, 0.6);
}

// The share of the points that lie well behind another, seen from `eye`.
float hiddenShare(const Points& cloud, float spacing, const Sphere& sphere,
                  const Eigen::Vector3f& eye) {
  const int pixels = std::clamp(static_cast<int>(2 * sphere.radius / spacing), 8, 512);
  const Camera camera = Camera::lookingAt(eye, sphere.centre, sphere.radius, pixels);
  const DepthImage image = renderPoints(cloud, 0, camera);
  const float margin = 5 * sphere.radius / static_cast<float>(pixels);
  std::size_t hidden = 0;
  for (const Eigen::Vector3f& point : cloud) {
    const Eigen::Vector3f seen = (camera.camera_from_shape * point.cast<double>()).cast<float>();
    const Eigen::Array2i at =
        (camera.project(seen).array() + 0.5F).cast<int>().max(0).min(pixels - 1);
    hidden += seen.z() > image.depth[at.y() * pixels + at.x()] + margin ? 1 : 0;
  }
  return static_cast<float>(hidden) / static_cast<float>(cloud.size());
}

// How well the surfels pass for a view along an axis, in either direction.
class ViewTest {
 public:
  ViewTest(const Surfels& surfels, std::size_t count)
      : surfels_(surfels.first(count)), sphere_(boundingSphere(surfels_.points)) {}

  // Takes the mean log of how squarely the surfels are seen, less a penalty for the hidden ones.
  float merit(const Eigen::Vector3f& axis) const {
    constexpr float kPerHidden = 6;
    const auto squareness = [&](const Eigen::Vector3f& normal) {
      const float cosine = std::abs(normal.dot(axis));
      return cosine / (cosine + 0.3F);
    };
    return std::ranges::fold_left(surfels_.normals | std::views::transform(squareness), 0.F,
                                  std::plus()) /
               static_cast<float>(surfels_.size()) -
           kPerHidden * hidden(axis);
  }

  float hidden(const Eigen::Vector3f& axis) const {
    return hiddenShare(surfels_.points, 0.8F * surfels_.spacing(), sphere_,
                       sphere_.centre + kUsualRange * sphere_.radius * axis);
  }

 private:
  Surfels surfels_;
  Sphere sphere_;
};

Eigen::Vector3f bestAxis(const ViewTest& test, const Points& axes) {
  return axes[largest(axes | std::views::transform([&](const Eigen::Vector3f& axis) {
                        return test.merit(axis);
                      }) | std::ranges::to<std::vector>(),
                      1)[0]];
}

}  // namespace

std::optional<Viewpoint> findViewpoint(const Shape& cloud, const Points& points, float spacing) {
  Pose sensor = cloud.sensor.value_or(Pose::Identity());
  const bool is_stated = !sensor.translation().isZero(0) || !sensor.linear().isIdentity(0);
  const Eigen::Vector3f eye =
      ((sensor.translation() - cloud.origin) * cloud.unit.value_or(1)).cast<float>();
  const Sphere sphere = boundingSphere(points);
  const Eigen::Vector3f sight = sphere.centre - eye;
  // From a survey's far origin, the rounding of floats alone would make the rays a lattice.
  constexpr float kFarthestSensor = 2000;  // In radii.
  if (sight.norm() < 1.1F * sphere.radius || sight.norm() > kFarthestSensor * sphere.radius)
    return std::nullopt;
  if (raysFormLattice(points, eye))
    return Viewpoint{eye, true};
  // A resampled view has lost its lattice. It must lie where a camera looks, in a single layer.
  const bool in_view = sensor.linear().col(2).cast<float>().dot(sight.normalized()) > 0.85F &&
                       sight.norm() > 2 * sphere.radius;
  if ((is_stated || in_view) &&
      hiddenShare(points, spacing, sphere, eye) < (is_stated ? 0.1F : kMostHidden))
    return Viewpoint{eye, is_stated};
  return std::nullopt;
}

std::optional<Viewpoint> recoverViewpoint(const Surfels& surfels) {
  constexpr std::size_t kAxes = 32;  // About 25 degrees apart.
  Points axes = sphereDirections(2 * kAxes);
  axes.resize(kAxes);
  Eigen::Vector3f axis = bestAxis(ViewTest(surfels, 384), axes);
  const ViewTest test(surfels, 1024);
  if (test.hidden(axis) > 4 * kMostHidden)
    return std::nullopt;
  for (const float step : {0.25F, 0.12F, 0.06F}) {
    const Eigen::Vector3f across = step * axis.unitOrthogonal();
    const Eigen::Vector3f down = axis.cross(across);
    axis = bestAxis(test, {axis, (axis + across).normalized(), (axis - across).normalized(),
                           (axis + down).normalized(), (axis - down).normalized()});
  }
  if (test.hidden(axis) > kMostHidden)
    return std::nullopt;

  const Eigen::Vector3f centre = surfels.centre();
  float bulge = 0;
  for (const auto& [point, normal] : std::views::zip(surfels.points, surfels.normals))
    bulge += std::copysign(1.F, normal.dot(axis)) * normal.dot(point - centre);
  return Viewpoint{centre + std::copysign(2 * kUsualRange * surfels.spread(), bulge) * axis, false};
}

}  // namespace shapeseek
