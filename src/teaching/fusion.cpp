#include "teaching/fusion.h"

#include <shapeseek/geometry/cloud_statistics.h>
#include <shapeseek/geometry/point_grid.h>
#include <shapeseek/geometry/sampling.h>

#include <algorithm>
#include <ranges>

namespace shapeseek {
namespace {

// Without the points that other views rule out, such as those that fly off an edge.
Shape gather(const std::vector<ObjectView>& views, const ViewPoses& poses) {
  const float tolerance = toleranceOf(views);
  Shape all;
  for (const auto& [view, pose] : std::views::zip(views, poses)) {
    if (!pose)
      continue;
    const Surfels own = pose->apply(view.dense, view.dense.size());
    std::vector<int> objections(own.size());
    for (const auto& [other, other_pose] : std::views::zip(views, poses)) {
      const Alignment back = other_pose.value_or(*pose).inverse();
      for (std::size_t i = 0; other_pose && i < own.size(); ++i)
        objections[i] += other.rulesOut(back * own.points[i], tolerance) ? 1 : 0;
    }
    for (std::size_t i = 0; i < own.size(); ++i) {
      if (objections[i] > 1)
        continue;
      all.points.push_back(own.points[i]);
      all.normals.push_back(own.normals[i]);
      if (!view.colors.empty())
        all.colors.push_back(view.colors[i]);
    }
  }
  return all;
}

}  // namespace

Shape fuseViews(const std::vector<ObjectView>& views, const ViewPoses& poses) {
  constexpr float kSameSide = 0.5F;  // The cosine between normals. A thin wall has two sides.
  constexpr std::size_t kFewestNeighbours = 5;
  const Shape all = gather(views, poses);
  Shape fused;
  if (all.points.empty())
    return fused;
  const float spacing = std::max(0.7F * views[0].pixel, boundingSphere(all.points).radius / 90);
  const PointGrid grid(all.points, std::max(2.2F * spacing, 0.8F * toleranceOf(views)));
  const std::vector<std::size_t> order = Random(0).subset(all.points.size(), all.points.size());
  Shape means;
  std::vector<std::uint32_t> near;
  for (const std::size_t seed : select(
           order,
           spreadSubset(select(all.points, order), 0.8F * spacing, select(all.normals, order)))) {
    grid.within(all.points[seed], near);
    std::erase_if(
        near, [&](std::uint32_t i) { return all.normals[i].dot(all.normals[seed]) < kSameSide; });
    if (near.size() < kFewestNeighbours)
      continue;
    Eigen::Matrix3f sums = Eigen::Matrix3f::Zero();  // Offsets, normals and colours.
    for (const std::uint32_t i : near) {
      sums.col(0) += all.points[i] - all.points[seed];
      sums.col(1) += all.normals[i];
      if (all.hasColors())
        sums.col(2) += valuesOf(all.colors[i]).matrix();
    }
    sums /= static_cast<float>(near.size());
    const Eigen::Vector3f normal = sums.col(1).normalized();
    means.points.emplace_back(all.points[seed] + normal.dot(sums.col(0)) * normal);
    means.normals.push_back(normal);
    if (all.hasColors())
      means.colors.push_back(roundColor(sums.col(2)));
  }
  const std::vector<std::size_t> kept = spreadSubset(means.points, spacing, means.normals);
  fused.points = select(means.points, kept);
  fused.normals = select(means.normals, kept);
  if (means.hasColors())
    fused.colors = select(means.colors, kept);
  return fused;
}

std::vector<std::string> missingSides(const Shape& cloud) {
  constexpr float kMostOpen = 0.3F;
  constexpr float kFacingAway = -0.3F;
  const std::array<std::pair<const char*, Eigen::Vector3f>, 6> sides{{{"top", {0, 0, 1}},
                                                                      {"underside", {0, 0, -1}},
                                                                      {"front", {0, -1, 0}},
                                                                      {"back", {0, 1, 0}},
                                                                      {"left", {-1, 0, 0}},
                                                                      {"right", {1, 0, 0}}}};
  const Sphere sphere = boundingSphere(cloud.points);
  const float size = 2.5F * estimateSpacing(cloud.points);
  std::vector<std::string> missing;
  for (const auto& [name, way] : sides) {
    const DepthImage image =
        renderPoints(cloud.points, size,
                     Camera::lookingAt(sphere.centre + 10 * sphere.radius * way, sphere.centre,
                                       sphere.radius, 96));
    float filled = 0;
    float open = 0;
    for (const auto [depth, source] : std::views::zip(image.depth, image.source)) {
      filled += depth != DepthImage::kEmpty ? 1 : 0;
      open += depth != DepthImage::kEmpty && cloud.normals[source].dot(way) < kFacingAway ? 1 : 0;
    }
    if (open > kMostOpen * filled)
      missing.emplace_back(name);
  }
  return missing;
}

}  // namespace shapeseek
