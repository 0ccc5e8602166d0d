#include <shapeseek/common/random.h>
#include <shapeseek/common/statistics.h>
#include <shapeseek/geometry/cloud_statistics.h>
#include <shapeseek/geometry/render.h>

namespace shapeseek {
namespace {

// Statistics of neighbours are taken at this many points, each against the whole cloud.
constexpr std::size_t kProbes = 48;

// At each probe, the distance to its `rank`-th nearest point, not counting copies of itself.
std::vector<float> probeDistances(const Points& cloud, std::size_t rank) {
  Random random(0);
  std::vector<float> distances;
  std::vector<float> nearest;
  for (std::size_t probe = 0; probe < kProbes && !cloud.empty(); ++probe) {
    const Eigen::Vector3f& centre = cloud[random.below(cloud.size())];
    nearest.assign(rank, DepthImage::kEmpty);
    float limit = DepthImage::kEmpty;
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
    if (limit < DepthImage::kEmpty)
      distances.push_back(std::sqrt(limit));
  }
  return distances;
}

// A sensor's rays form a lattice, where every ray is about as far from its nearest neighbour. Seen
// from anywhere else the ratio below is that of random points, 0.42.
bool raysFormLattice(Points cloud, const Eigen::Vector3f& eye) {
  for (Eigen::Vector3f& point : cloud)
    point = (point - eye).normalized();
  const std::vector<float> gaps = probeDistances(cloud, 1);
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

// Whether a sensor, looking along +z of its frame, could have measured the cloud in one shot.
bool isSingleView(const Points& cloud, float spacing, const Pose& sensor, bool is_stated) {
  const Sphere sphere = boundingSphere(cloud);
  const Eigen::Vector3f eye = sensor.translation().cast<float>();
  const Eigen::Vector3f sight = sphere.centre - eye;
  // From a survey's far origin, the rounding of floats alone would make the rays a lattice.
  constexpr float kFarthestSensor = 2000;  // In radii.
  if (sight.norm() < 1.1F * sphere.radius || sight.norm() > kFarthestSensor * sphere.radius)
    return false;
  if (raysFormLattice(cloud, eye))
    return true;
  // A resampled view has lost its lattice. It must lie where a camera looks, in a single layer.
  const bool in_view = sensor.linear().col(2).cast<float>().dot(sight.normalized()) > 0.85F &&
                       sight.norm() > 2 * sphere.radius;
  return (is_stated || in_view) &&
         hiddenShare(cloud, spacing, sphere, eye) < (is_stated ? 0.1F : 0.04F);
}

}  // namespace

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
  return quantile(probeDistances(cloud, kNeighbours), 0.5) * std::sqrt(float{M_PI} / kNeighbours);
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

std::optional<Eigen::Vector3f> findViewpoint(const Shape& cloud, const Points& points,
                                             float spacing) {
  Pose sensor = cloud.sensor.value_or(Pose::Identity());
  const bool is_stated = !sensor.translation().isZero(0) || !sensor.linear().isIdentity(0);
  sensor.translation() = (sensor.translation() - cloud.origin) * cloud.unit.value_or(1);
  if (!isSingleView(points, spacing, sensor, is_stated))
    return std::nullopt;
  return sensor.translation().cast<float>();
}

}  // namespace shapeseek
