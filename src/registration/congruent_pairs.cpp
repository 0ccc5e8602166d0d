#include "registration/congruent_pairs.h"

#include <shapeseek/common/statistics.h>

namespace shapeseek {
namespace {

// Two oriented points.
struct SurfelPair {
  SurfelPair(const Surfels& surfels, std::size_t first, std::size_t second)
      : start(surfels.points[first]),
        line((surfels.points[second] - start).normalized()),
        normal(surfels.normals[first]),
        other(surfels.normals[second]) {}

  // What a rigid motion keeps, besides the length.
  Eigen::Vector4f angles() const {
    return {line.dot(normal), line.dot(other), normal.dot(other), line.dot(normal.cross(other))};
  }

  // The line, and a direction across it from both normals, as the columns of a rotation.
  Eigen::Matrix3f frame(float other_weight) const {
    const Eigen::Vector3f across = line.cross(normal + other_weight * other).normalized();
    Eigen::Matrix3f axes;
    axes << line, across, line.cross(across);
    return axes;
  }

  Eigen::Vector3f start, line, normal, other;
};

}  // namespace

std::vector<Alignment> congruentPairAlignments(const Surfels& pair, const Surfels& model,
                                               std::size_t count) {
  // The first point sets the place, and the second only a direction. More take more time.
  const std::size_t firsts = std::min(model.size(), 640UZ);
  const std::size_t seconds = std::min(model.size(), 400UZ);
  const float length = (pair.points[1] - pair.points[0]).norm();
  const float slack =
      std::min(0.6F * std::sqrt(model.area / static_cast<float>(seconds)), length / 2);
  constexpr float kMostAngleError = 0.45F;

  const SurfelPair seen(pair, 0, 1);
  const Eigen::Vector4f angles = seen.angles();
  std::vector<std::pair<std::size_t, std::size_t>> congruent;
  std::vector<float> likeness;
  std::vector<std::uint32_t> in_reach(seconds);
  for (std::size_t i = 0; i < firsts; ++i) {
    std::size_t reached = 0;
    for (std::uint32_t j = 0; j < seconds; ++j) {
      const float squared = (model.points[j] - model.points[i]).squaredNorm();
      in_reach[reached] = j;
      reached += std::abs(squared - length * length) < 2 * length * slack ? 1 : 0;
    }
    for (const std::uint32_t j : std::span(in_reach).first(reached)) {
      if (std::abs(model.normals[i].dot(model.normals[j]) - angles[2]) > kMostAngleError)
        continue;
      if (const float error = (SurfelPair(model, i, j).angles() - angles).norm();
          error < kMostAngleError) {
        congruent.emplace_back(i, j);
        likeness.push_back(-error);
      }
    }
  }

  const float other_weight =
      angles[2] - angles[0] * angles[1] < 0 ? -1 : 1;  // So as not to cancel.
  const Eigen::Matrix3f frame_from_scan = seen.frame(other_weight).transpose();
  std::vector<Alignment> poses;
  for (const std::size_t best : largest(likeness, count)) {
    const SurfelPair own(model, congruent[best].first, congruent[best].second);
    const Eigen::Matrix3f rotation = own.frame(other_weight) * frame_from_scan;
    poses.push_back({rotation, own.start - rotation * seen.start});
  }
  return poses;
}

}  // namespace shapeseek
