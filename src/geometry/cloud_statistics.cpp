#include <shapeseek/common/random.h>
#include <shapeseek/common/statistics.h>
#include <shapeseek/geometry/cloud_statistics.h>

namespace shapeseek {

std::vector<float> neighbourDistances(const Points& cloud, std::size_t rank) {
  constexpr std::size_t kProbes = 48;  // Each is compared with the whole cloud.
  constexpr float kFar = std::numeric_limits<float>::infinity();
  Random random(0);
  std::vector<float> distances;
  std::vector<float> nearest;
  for (std::size_t probe = 0; probe < kProbes && !cloud.empty(); ++probe) {
    const Eigen::Vector3f& centre = cloud[random.below(cloud.size())];
    nearest.assign(rank, kFar);
    float limit = kFar;
    // A stride that is prime meets near points early, after which few points pass the test.
    constexpr std::size_t kStride = 17;
    for (std::size_t first = 0; first < kStride; ++first) {
      for (std::size_t i = first; i < cloud.size(); i += kStride) {
        const float squared = (cloud[i] - centre).squaredNorm();
        if (squared >= limit || squared == 0)
          continue;
        std::size_t place = rank - 1;
        for (; place > 0 && nearest[place - 1] > squared; --place)
          nearest[place] = nearest[place - 1];
        nearest[place] = squared;
        limit = nearest.back();
      }
    }
    if (limit < kFar)
      distances.push_back(std::sqrt(limit));
  }
  return distances;
}

Sphere boundingSphere(const Points& points) {
  Eigen::AlignedBox3f box;
  for (const Eigen::Vector3f& point : points) {
    if (point.allFinite())
      box.extend(point);
  }
  float squared = 0;
  for (const Eigen::Vector3f& point : points) {
    if (point.allFinite())
      squared = std::max(squared, (point - box.center()).squaredNorm());
  }
  return {box.center(), std::sqrt(squared)};
}

float estimateSpacing(const Points& cloud) {
  constexpr float kNeighbours = 16;  // They fill a disc of area kNeighbours * spacing^2.
  return quantile(neighbourDistances(cloud, kNeighbours), 0.5) *
         std::sqrt(float{M_PI} / kNeighbours);
}

Eigen::Vector3f medianPoint(const Points& cloud) {
  Eigen::Vector3f median;
  std::vector<float> values(cloud.size());
  for (int axis = 0; axis < 3; ++axis) {
    for (std::size_t i = 0; i < cloud.size(); ++i)
      values[i] = cloud[i][axis];
    median[axis] = quantile(values, 0.5);
  }
  return median;
}

Points withoutFarClumps(const Points& cloud) {
  // The bulk holds at least this share of the points, and ends where the next point is this much
  // farther from the median. A smaller gap would cut off parts that self-occlusion has detached.
  constexpr float kBulkShare = 0.7F;
  constexpr float kGap = 1.35F;

  const Eigen::Vector3f median = medianPoint(cloud);
  std::vector<float> values(cloud.size());
  for (std::size_t i = 0; i < cloud.size(); ++i)
    values[i] = (cloud[i] - median).norm();

  // A trail of flying pixels does not bridge a gap.
  const std::size_t trail = cloud.size() / 400;
  const auto count_within = [&](float limit) -> std::size_t {
    return std::count_if(values.begin(), values.end(), [&](float value) { return value <= limit; });
  };
  float limit = quantile(values, kBulkShare);
  while (count_within(kGap * limit) > count_within(limit) + trail)
    limit *= 1.08F;

  Points bulk;
  bulk.reserve(cloud.size());
  for (std::size_t i = 0; i < cloud.size(); ++i) {
    if (values[i] <= kGap * limit)
      bulk.push_back(cloud[i]);
  }
  return bulk;
}

}  // namespace shapeseek
