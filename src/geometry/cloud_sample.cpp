#include "geometry/cloud_sample.h"

#include <shapeseek/common/error.h>
#include <shapeseek/geometry/cloud_statistics.h>
#include <shapeseek/geometry/sampling.h>

#include <format>
#include <numbers>

namespace shapeseek {
namespace {

constexpr std::size_t kFewestPoints = 30;
// A normal comes from about this many measured points. More are steadier but blur edges.
constexpr float kPointsPerNormal = 22;

}  // namespace

CloudSample sampleCloud(const Points& cloud, std::size_t count, Random& random) {
  constexpr float kPi = std::numbers::pi_v<float>;
  CloudSample sample;
  if (cloud.size() < kFewestPoints)
    return sample;
  sample.measured = withoutFarClumps(thinnedTo(cloud, 8 * count, random));
  sample.resolution = estimateSpacing(sample.measured);
  if (sample.resolution <= 0)
    return sample;

  const float surplus = static_cast<float>(sample.measured.size()) / static_cast<float>(count);
  sample.spacing = sample.resolution * std::sqrt(std::max(surplus, 1.F));
  const float evenness = std::clamp(0.3F + 0.15F * surplus, 0.4F, kDistancePerSpacing);
  sample.reach =
      std::max(sample.resolution * std::sqrt(kPointsPerNormal / kPi), 1.5F * sample.spacing);
  const float usual_support = kPi * std::pow(sample.reach / sample.resolution, 2.F);
  sample.places =
      samplePlanes(PointGrid(sample.measured, sample.reach),
                   thinnedTo(sample.measured, kCandidatesPerPoint * count, random),
                   evenness * sample.spacing, std::max(3.F, 0.1F * usual_support), random);
  return sample;
}

void checkEnoughSurface(std::size_t places) {
  if (places < kFewestPoints / 2) {
    throw InputError(std::format(
        "the shape has too little in it to describe: it needs a face with an area, or at least {} "
        "different finite points that form a surface",
        kFewestPoints));
  }
}

}  // namespace shapeseek
