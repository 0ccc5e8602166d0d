#include "matching/surface_distances.h"

#include <shapeseek/common/parallel.h>
#include <shapeseek/geometry/point_grid.h>

#include <queue>

namespace shapeseek {
namespace {

// Steps reach this many spacings. Longer ones give straighter paths, but leap between limbs.
constexpr float kStepReach = 2.2F;
// What a path that leaves the surface costs, by its straight length.
constexpr float kGapCost = 1.5F;

using Step = std::pair<float, std::uint32_t>;  // A length, and where it leads.

std::vector<std::vector<Step>> surfaceSteps(const Surfels& surface) {
  const PointGrid grid(surface.points, kStepReach * surface.spacing());
  std::vector<std::vector<Step>> steps(surface.size());
  std::vector<std::uint32_t> near;
  for (std::size_t i = 0; i < surface.size(); ++i) {
    grid.within(surface.points[i], near);
    for (const std::uint32_t j : near) {
      const Eigen::Vector3f step = surface.points[j] - surface.points[i];
      const bool face_each_other = step.dot(surface.normals[i] - surface.normals[j]) > step.norm();
      if (j != i && !face_each_other)
        steps[i].emplace_back(step.norm(), j);
    }
  }
  return steps;
}

}  // namespace

Matrix surfaceDistances(const Surfels& surface, std::size_t count) {
  constexpr float kUnreached = std::numeric_limits<float>::infinity();
  const std::vector<std::vector<Step>> steps = surfaceSteps(surface);
  Matrix distances(std::min(count, surface.size()), surface.size());
  parallelFor(distances.rows(), [&](std::size_t start) {
    float* row = distances.row(start);
    std::fill_n(row, surface.size(), kUnreached);
    std::priority_queue<Step, std::vector<Step>, std::greater<>> front;
    for (front.emplace(row[start] = 0, start); !front.empty();) {
      const auto [distance, at] = front.top();
      front.pop();
      if (distance > row[at])
        continue;
      for (const auto& [length, next] : steps[at]) {
        if (distance + length < row[next])
          front.emplace(row[next] = distance + length, next);
      }
    }
    for (std::size_t i = 0; i < surface.size(); ++i) {
      if (row[i] == kUnreached)
        row[i] = kGapCost * (surface.points[i] - surface.points[start]).norm();
    }
  });
  return distances;
}

}  // namespace shapeseek
