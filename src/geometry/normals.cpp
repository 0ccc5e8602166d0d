#include <shapeseek/common/parallel.h>
#include <shapeseek/common/statistics.h>
#include <shapeseek/geometry/cloud_statistics.h>
#include <shapeseek/geometry/normals.h>
#include <shapeseek/geometry/render.h>
#include <shapeseek/geometry/sampling.h>

#include <Eigen/Eigenvalues>

namespace shapeseek {
namespace {

// More directions find narrower openings, and cost a rendering each.
constexpr std::size_t kOpennessViews = 14;
// A point is two-sided if its less open side is at least this open, relative to the other.
constexpr float kTwoSidedRatio = 0.6F;

LocalPlane planeOf(const PointGrid::Moments& moments, const Eigen::Vector3f& place) {
  LocalPlane plane;
  plane.support = moments.count;
  if (moments.count < 3)
    return plane;
  Eigen::SelfAdjointEigenSolver<Eigen::Matrix3f> solver;
  solver.computeDirect(moments.covariance);
  if (solver.eigenvectors().col(0).allFinite())
    plane.normal = solver.eigenvectors().col(0).normalized();
  plane.offset = plane.normal.dot(moments.mean - place);
  plane.drift = moments.mean - place - plane.offset * plane.normal;
  plane.deviation = std::sqrt(std::max(0.F, solver.eigenvalues()[0]));
  return plane;
}

}  // namespace

std::vector<LocalPlane> fitPlanes(const PointGrid& cloud, const Points& places) {
  std::vector<LocalPlane> planes(places.size());
  parallelBlocks(places.size(), 256, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i)
      planes[i] = planeOf(cloud.moments(places[i]), places[i]);
  });
  return planes;
}

float scatterOf(const std::vector<LocalPlane>& planes) {
  std::vector<float> deviations(planes.size());
  for (std::size_t i = 0; i < planes.size(); ++i)
    deviations[i] = planes[i].deviation;
  return quantile(deviations, 0.3);  // Below the median, since bends add to it.
}

Points PlaneSample::normals(const std::optional<Eigen::Vector3f>& viewpoint) const {
  Points turned(points.size());
  for (std::size_t i = 0; i < points.size(); ++i) {
    const bool faces_away = viewpoint && planes[i].normal.dot(*viewpoint - points[i]) < 0;
    turned[i] = faces_away ? -planes[i].normal : planes[i].normal;
  }
  return turned;
}

PlaneSample samplePlanes(const PointGrid& cloud, Points candidates, float distance,
                         float least_support, Random& random) {
  random.shuffle(candidates);
  const Points places = select(candidates, spreadSubset(candidates, distance));
  const std::vector<LocalPlane> planes = fitPlanes(cloud, places);
  PlaneSample sample;
  for (std::size_t i = 0; i < places.size(); ++i) {
    if (planes[i].support >= least_support) {
      sample.points.push_back(places[i]);
      sample.planes.push_back(planes[i]);
    }
  }
  return sample;
}

std::vector<std::size_t> orientByOpenness(Points& points, Points& normals, float spacing) {
  const Sphere sphere = boundingSphere(points);
  const int pixels = std::clamp(static_cast<int>(2 * sphere.radius / spacing), 8, 256);
  const float pixel = 2 * sphere.radius / static_cast<float>(pixels);
  const Points directions = sphereDirections(kOpennessViews);
  std::vector<DepthImage> images(directions.size());
  parallelFor(images.size(), [&](std::size_t i) {
    const Eigen::Vector3f eye = sphere.centre + 20 * sphere.radius * directions[i];
    images[i] = renderPoints(points, 1.8F * spacing,
                             Camera::lookingAt(eye, sphere.centre, sphere.radius, pixels));
  });

  // A side is as open as the pixels are many that show it, or a point near enough to stand for it.
  std::vector<float> front(points.size());
  std::vector<float> back(points.size());
  for (std::size_t view = 0; view < images.size(); ++view) {
    const Camera& camera = images[view].camera;
    const Eigen::Matrix3f rotation = camera.camera_from_shape.linear().cast<float>();
    const Eigen::Vector3f shift = camera.camera_from_shape.translation().cast<float>();
    for (std::size_t i = 0; i < points.size(); ++i) {
      const Eigen::Vector3f seen = rotation * points[i] + shift;
      const Eigen::Array2i at =
          (camera.project(seen).array() + 0.5F).cast<int>().max(0).min(pixels - 1);
      const float behind = seen.z() - images[view].depth[at.y() * pixels + at.x()];
      const float facing = normals[i].dot(directions[view]);
      const float openness = std::clamp(1.2F - 0.6F * behind / std::max(pixel, spacing), 0.F, 1.F);
      front[i] += openness * std::max(facing, 0.F);
      back[i] += openness * std::max(-facing, 0.F);
    }
  }

  std::vector<std::size_t> repeated;
  for (std::size_t i = 0; i < front.size(); ++i) {
    if (back[i] > front[i])
      normals[i] = -normals[i];
    if (std::min(front[i], back[i]) > kTwoSidedRatio * std::max(front[i], back[i])) {
      points.push_back(points[i].eval());
      normals.push_back((-normals[i]).eval());
      repeated.push_back(i);
    }
  }
  return repeated;
}

}  // namespace shapeseek
