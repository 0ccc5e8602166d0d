#include "inspection/coverage.h"

#include <shapeseek/geometry/cloud_statistics.h>
#include <shapeseek/geometry/sampling.h>

#include <algorithm>
#include <ranges>

namespace shapeseek {
namespace {

Surfels outerSurface(const DenseModel& model) {
  constexpr std::size_t kSurfels = 8000;
  Shape shape = model.shape();
  shape.unit.reset();  // It is in working coordinates already.
  shape.origin.setZero();
  Surface surface = makeSurface(shape, {kSurfels});
  for (Eigen::Vector3f& point : surface.points)
    point += surface.shape->origin.cast<float>();
  const float area = static_cast<float>(surface.points.size()) * surface.spacing * surface.spacing;
  return {std::move(surface.points), std::move(surface.normals), area};
}

// The groups of points that steps of up to `reach` join.
std::vector<std::vector<std::uint32_t>> clustersOf(const Points& points, float reach) {
  const PointGrid grid(points, reach);
  std::vector<std::vector<std::uint32_t>> clusters;
  std::vector<bool> is_taken(points.size());
  std::vector<std::uint32_t> near;
  for (std::uint32_t seed = 0; seed < points.size(); ++seed) {
    if (is_taken[seed])
      continue;
    is_taken[seed] = true;
    std::vector<std::uint32_t>& cluster = clusters.emplace_back(1, seed);
    for (std::size_t next = 0; next < cluster.size(); ++next) {
      grid.within(points[cluster[next]], near);
      for (const std::uint32_t i : near) {
        if (!is_taken[i])
          cluster.push_back(i);
        is_taken[i] = true;
      }
    }
  }
  return clusters;
}

}  // namespace

Coverage::Coverage(const DenseModel& model, const Surfels& feet) : surface(outerSurface(model)) {
  const float reach = std::max(surface.spacing(), 1.6F * estimateSpacing(feet.points));
  const PointGrid grid(feet.points, reach);
  std::vector<std::uint32_t> near;
  for (std::uint32_t i = 0; i < surface.size(); ++i) {
    grid.within(surface.points[i], near);
    const auto faces_alike = [&](std::uint32_t foot) {
      return feet.normals[foot].dot(surface.normals[i]) > -0.3F;
    };
    if (std::ranges::none_of(near, faces_alike))
      uncovered.push_back(i);
  }
}

std::vector<Coverage::Gap> Coverage::gaps(const std::vector<std::uint32_t>& chosen,
                                          const std::vector<float>& heights) const {
  constexpr std::size_t kFewestSurfels = 4;
  const float spacing = surface.spacing();
  std::vector<Gap> found;
  for (const auto& cluster : clustersOf(select(surface.points, chosen), 2 * spacing)) {
    if (cluster.size() < kFewestSurfels)
      continue;
    const std::vector<std::uint32_t> members = select(chosen, cluster);
    const Eigen::Vector3f mean = surface.subset(members).centre();
    const std::uint32_t mark = std::ranges::max(members, {}, [&](std::uint32_t i) {
      return std::pair(heights[i], -(surface.points[i] - mean).squaredNorm());
    });
    found.push_back({surface.points[mark], spacing * spacing * static_cast<float>(members.size()),
                     heights[mark]});
  }
  std::ranges::stable_sort(found, std::greater(), &Gap::area);
  return found;
}

}  // namespace shapeseek
