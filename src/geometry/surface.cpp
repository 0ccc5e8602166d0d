#include <shapeseek/common/parallel.h>
#include <shapeseek/geometry/cleaning.h>
#include <shapeseek/geometry/cloud_statistics.h>
#include <shapeseek/geometry/normals.h>
#include <shapeseek/geometry/render.h>
#include <shapeseek/geometry/sampling.h>
#include <shapeseek/geometry/surface.h>
#include <shapeseek/geometry/viewpoint.h>

#include "geometry/cloud_sample.h"

namespace shapeseek {
namespace {

// A mesh's outer surface is what this many views see. More reach deeper into cavities.
constexpr std::size_t kOuterViews = 20;

void sampleOuterSurface(const Shape& mesh, std::size_t count, Random& random, Surface& surface) {
  const Sphere sphere = boundingSphere(mesh.points);
  const int pixels = std::clamp(static_cast<int>(1.7 * std::sqrt(count)), 64, 512);
  const Points directions = sphereDirections(kOuterViews);
  std::vector<DepthImage> images(kOuterViews);
  std::vector<std::vector<std::uint32_t>> hits(kOuterViews);
  parallelFor(kOuterViews, [&](std::size_t view) {
    const Eigen::Vector3f eye = sphere.centre + 10 * sphere.radius * directions[view];
    images[view] = renderMesh(mesh, Camera::lookingAt(eye, sphere.centre, sphere.radius, pixels));
    for (std::size_t i = 0; i < images[view].depth.size(); ++i) {
      if (images[view].depth[i] < DepthImage::kEmpty)
        hits[view].push_back(view * pixels * pixels + i);
    }
  });
  std::vector<std::uint32_t> seen;
  for (const std::vector<std::uint32_t>& of_view : hits)
    seen.insert(seen.end(), of_view.begin(), of_view.end());

  Points points;
  Points normals;
  for (const std::size_t pick : random.subset(seen.size(), kCandidatesPerPoint * count)) {
    const auto [view, i] = std::div(static_cast<int>(seen[pick]), pixels * pixels);
    const auto [v, u] = std::div(i, pixels);
    const DepthImage& image = images[view];
    const Pose& pose = image.camera.camera_from_shape;
    const Eigen::Vector3f ray =
        image.camera.unproject(static_cast<float>(u), static_cast<float>(v), image.depth[i]);
    const auto [a, b, c] = mesh.triangles[image.source[i]];
    const Eigen::Vector3f normal = (mesh.points[b] - mesh.points[a])
                                       .cast<double>()
                                       .cross((mesh.points[c] - mesh.points[a]).cast<double>())
                                       .normalized()
                                       .cast<float>();
    points.emplace_back(
        (pose.linear().transpose() * (ray.cast<double>() - pose.translation())).cast<float>());
    normals.push_back(normal.dot(directions[view]) < 0 ? -normal : normal);
  }

  // Cauchy: a convex body's area is four times its mean shadow. Other bodies show more, which the
  // number of points that fit then tells.
  const float pixel = 2 * sphere.radius / static_cast<float>(pixels);
  const float area = 4 * pixel * pixel * static_cast<float>(seen.size()) / kOuterViews;
  surface.spacing = std::max(std::sqrt(area / static_cast<float>(count)), pixel / 2);
  std::vector<std::size_t> chosen =
      spreadSubset(points, kDistancePerSpacing * surface.spacing, normals);
  if (const float excess = static_cast<float>(chosen.size()) / static_cast<float>(count);
      excess > 1.25F) {
    surface.spacing *= std::pow(excess, 0.6F);
    chosen = spreadSubset(points, kDistancePerSpacing * surface.spacing, normals);
  }
  surface.points = select(points, chosen);
  surface.normals = select(normals, chosen);
}

void sampleMeasuredSurface(const Shape& cloud, std::size_t count, Random& random,
                           Surface& surface) {
  const CloudSample sample = sampleCloud(cloud.points, count, random);
  if (sample.places.points.empty())
    return;
  if (const auto viewpoint = findViewpoint(cloud, sample.measured, sample.resolution))
    surface.viewpoint = viewpoint->position;
  surface.spacing = sample.spacing;
  surface.points = sample.places.points;
  surface.normals = sample.places.normals(surface.viewpoint);
  surface.noise = scatterOf(sample.places.planes);
  if (!surface.viewpoint)
    orientByOpenness(surface.points, surface.normals, surface.spacing);
}

void measureExtent(Surface& surface) {
  Eigen::Vector3d sum = Eigen::Vector3d::Zero();
  for (const Eigen::Vector3f& point : surface.points)
    sum += point.cast<double>();
  const auto count = static_cast<double>(surface.points.size());
  surface.centre = (sum / count).cast<float>();
  double squares = 0;
  for (const Eigen::Vector3f& point : surface.points) {
    const float distance = (point - surface.centre).norm();
    surface.radius = std::max(surface.radius, distance);
    squares += distance * distance;
  }
  surface.spread = static_cast<float>(std::sqrt(squares / count));
}

}  // namespace

Surface makeSurface(const Shape& shape, const SurfaceOptions& options) {
  Shape clean = inWorkingCoordinates(shape);
  Surface surface;
  Random random(options.seed);
  if (clean.isMesh())
    sampleOuterSurface(clean, options.points, random, surface);
  else
    sampleMeasuredSurface(clean, options.points, random, surface);
  checkEnoughSurface(surface.points.size());

  const std::vector<std::size_t> order =
      random.subset(surface.points.size(), surface.points.size());
  surface.points = select(surface.points, order);
  surface.normals = select(surface.normals, order);
  measureExtent(surface);
  surface.shape = std::make_shared<const Shape>(std::move(clean));
  return surface;
}

}  // namespace shapeseek
