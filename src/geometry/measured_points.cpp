#include "geometry/measured_points.h"

#include <shapeseek/geometry/cleaning.h>
#include <shapeseek/geometry/cloud_statistics.h>
#include <shapeseek/geometry/paint.h>
#include <shapeseek/geometry/sampling.h>
#include <shapeseek/geometry/surface.h>

#include <meshoptimizer.h>

#include <algorithm>
#include <map>

namespace shapeseek {
namespace {

Shape cloudOf(Shape cloud) {
  constexpr std::size_t kSamples = 8000;
  if (cloud.isMesh() && !hasDenseVertices(cloud)) {
    const Surface surface = makeSurface(cloud, {kSamples});
    cloud.origin = surface.shape->origin;
    cloud.points = surface.points;
    for (Eigen::Vector3f& point : cloud.points)
      point /= static_cast<float>(cloud.unit.value_or(1));
  }
  cloud.triangles.clear();
  return cloud;
}

// Returns that are lost pile up in one place, wherever a transform has taken it.
void keepEachOnce(Points& points, std::size_t most) {
  points.erase(std::ranges::unique(points).begin(), points.end());
  if (Random random(0); points.size() > most)
    points = thinnedTo(points, most, random);
  if (points.empty())
    return;
  std::vector<unsigned> ranks(points.size());
  const std::size_t distinct = meshopt_generateVertexRemap(
      ranks.data(), nullptr, points.size(), points.data(), points.size(), sizeof(points[0]));
  for (std::size_t i = 0; i < points.size(); ++i)
    points[ranks[i]] = points[i];
  points.resize(distinct);
}

// A device's value for no data is an extreme of one coordinate, far from all its other values.
// There may be more such points than measured ones.
bool dropNoDataValue(Points& points) {
  constexpr float kGap = 10;  // In diagonals of the other points' box.
  constexpr std::size_t kFewestOthers = 30;
  Eigen::AlignedBox3f all;
  for (const Eigen::Vector3f& point : points)
    all.extend(point);
  for (int axis = 0; axis < 3; ++axis) {
    for (const float value : {all.min()[axis], all.max()[axis]}) {
      Eigen::AlignedBox3f others;
      std::size_t count = 0;
      const auto is_far = [&] {
        return std::abs(value - others.center()[axis]) > kGap * others.diagonal().norm();
      };
      for (const Eigen::Vector3f& point : points) {
        if (point[axis] == value)
          continue;
        others.extend(point);
        if (++count % 64 == 0 && !is_far())
          break;
      }
      if (count >= kFewestOthers && is_far()) {
        std::erase_if(points, [&](const Eigen::Vector3f& point) { return point[axis] == value; });
        return true;
      }
    }
  }
  return false;
}

// Of a few points, one that comes up again and again is a device's value for no return.
Points pilesOf(const Points& sample) {
  constexpr std::size_t kFewestCopies = 4;
  std::map<std::array<float, 3>, std::size_t> copies;
  Points piles;
  for (const Eigen::Vector3f& point : sample) {
    if (++copies[{point.x(), point.y(), point.z()}] == kFewestCopies)
      piles.push_back(point);
  }
  return piles;
}

}  // namespace

bool hasDenseVertices(const Shape& mesh) {
  constexpr std::size_t kFewestVertices = 500;
  constexpr float kLongestEdge = 3;  // In the vertices' mean spacings.
  const float area = surfaceArea(mesh);
  const float limit = kLongestEdge * kLongestEdge * area / static_cast<float>(mesh.points.size());
  float coarse_area = 0;
  for (const auto [a, b, c] : mesh.triangles) {
    const Eigen::Vector3f one = mesh.points[b] - mesh.points[a];
    const Eigen::Vector3f other = mesh.points[c] - mesh.points[a];
    if (std::max({one.squaredNorm(), other.squaredNorm(), (one - other).squaredNorm()}) > limit)
      coarse_area += one.cross(other).norm() / 2;
  }
  return mesh.points.size() >= kFewestVertices && coarse_area < 0.2F * area;
}

Shape scenePoints(const Shape& scene) {
  constexpr std::size_t kMeshSamples = 400'000;
  Random random(0);
  Shape cloud;
  cloud.origin = scene.origin;
  cloud.unit = scene.unit;
  cloud.sensor = scene.sensor;
  Points& points = cloud.points;
  if (const Shape mesh = scene.isMesh() ? cleaned(scene) : Shape();
      mesh.isMesh() && !hasDenseVertices(mesh)) {
    cloud.origin = mesh.origin;
    points = sampleMesh(mesh, kMeshSamples, random).points;
  } else {
    const Eigen::Vector3f no_return = -scene.origin.cast<float>();
    points.reserve(scene.points.size());
    std::ranges::copy_if(scene.points, std::back_inserter(points), [&](const auto& point) {
      return std::isfinite(point.sum()) && point != no_return;
    });
  }
  if (const Points piles = pilesOf(thinnedTo(points, 512, random)); !piles.empty())
    std::erase_if(points, [&](const auto& point) { return std::ranges::contains(piles, point); });
  if (points.empty())
    return cloud;
  const Eigen::Vector3f centre = medianPoint(thinnedTo(points, 512, random));
  for (Eigen::Vector3f& point : points)
    point = (point - centre) * static_cast<float>(scene.unit.value_or(1));
  cloud.origin += centre.cast<double>();
  return cloud;
}

Shape workingColors(const Shape& shape, const Eigen::Vector3d& origin, std::size_t count) {
  Shape cloud = coloredPoints(shape, count);
  const Eigen::Vector3f shift = (shape.origin - origin).cast<float>();
  for (Eigen::Vector3f& point : cloud.points)
    point = (point + shift) * static_cast<float>(shape.unit.value_or(1));
  cloud.origin = origin;
  return cloud;
}

Shape measuredPoints(const Shape& scan, std::size_t most) {
  if (scan.isMesh())
    return cloudOf(scan);
  Shape cloud{.points = {},
              .normals = {},
              .triangles = {},
              .origin = scan.origin,
              .unit = scan.unit,
              .sensor = scan.sensor};
  cloud.points.reserve(scan.points.size());
  std::ranges::copy_if(scan.points, std::back_inserter(cloud.points),
                       [](const Eigen::Vector3f& point) { return point.allFinite(); });
  keepEachOnce(cloud.points, most);
  constexpr int kMostValues = 4;  // Some devices have one for each cause.
  for (int value = 0; value < kMostValues && dropNoDataValue(cloud.points); ++value) {
  }
  return cloud;
}

}  // namespace shapeseek
