#include "bench.h"

#include <shapeseek/common/statistics.h>
#include <shapeseek/geometry/cloud_statistics.h>
#include <shapeseek/geometry/sampling.h>
#include <shapeseek/geometry/surface.h>
#include <shapeseek/synthetic/hand_scan.h>

#include <ranges>

namespace shapeseek::train {
namespace {

// A plane that leaves so large a share of the surface beyond it.
Flaw drawBreak(const Surface& surface, float share, Random& random) {
  const Eigen::Vector3f direction = random.direction();
  const auto heights = surface.points |
                       std::views::transform([&](auto& point) { return point.dot(direction); }) |
                       std::ranges::to<std::vector>();
  return {.kind = Flaw::Kind::kBreak,
          .place = surface.shape->origin.cast<float>() + quantile(heights, 1 - share) * direction,
          .depth = surface.radius * random.logUniform(0.001F, 0.03F),
          .direction = direction};
}

// `side` is where a scanner will see it.
Flaw drawFlaw(const Shape& object, const Eigen::Vector3f& side, Random& random) {
  const Surface surface = makeSurface(object, {600});
  const float kind = random.uniform();
  if (kind < 0.3F)
    return drawBreak(surface, random.uniform(0.25F, 0.75F), random);
  if (kind < 0.55F)
    return drawBreak(surface, random.logUniform(0.02F, 0.15F), random);
  std::size_t at = 0;
  while (at + 1 < surface.points.size() && surface.normals[at].dot(side) < 0)
    ++at;
  const Eigen::Vector3f place = surface.shape->origin.cast<float>() + surface.points[at];
  const float radius = surface.radius * random.logUniform(0.09F, 0.4F);
  if (kind < 0.66F)
    return {Flaw::Kind::kChip, place, radius, radius * random.uniform(0, 0.08F)};
  const float depth = surface.radius * random.logUniform(0.012F, 0.05F);
  return {Flaw::Kind::kDent, place, 1.4F * radius, random.uniform() < 0.75F ? depth : -depth};
}

// Longer or shorter along one of its axes: all over, or from one place on.
void changeLength(Shape& object, Random& random) {
  const Eigen::AlignedBox3f box = boundingBox(object).cast<float>();
  const auto axis = static_cast<int>(random.below(3));
  const float sign = random.uniform() < 0.7F ? 1 : -1;
  const float change = sign * std::max(random.logUniform(0.02F, 0.12F) * box.sizes()[axis],
                                       0.008F * box.diagonal().norm());
  const bool is_stretched = sign < 0 || random.uniform() < 0.6F;
  const float cut = box.min()[axis] + box.sizes()[axis] * random.uniform(0.15F, 0.85F);
  for (Eigen::Vector3f& point : object.points) {
    point[axis] += change * (is_stretched ? (point[axis] - box.center()[axis]) / box.sizes()[axis]
                                          : (point[axis] > cut ? 0.5F : -0.5F));
  }
}

HandScanOptions drawScanner(bool is_damaged, Random& random) {
  using enum HandScanOptions::Holder;
  constexpr std::array kHolders{kNone,      kNone,      kNone, kNone, kNone, kNone,
                                kTurntable, kTurntable, kClay, kClay, kRod};
  HandScanOptions options;
  options.holder = kHolders[random.below(kHolders.size())];
  options.resolution = static_cast<int>(random.logUniform(60, options.holder == kNone ? 150 : 110));
  options.noise = random.logUniform(0.02F, 0.22F);
  // Whoever looks for damage scans all around.
  if (options.holder == kTurntable)
    options.sweep = random.uniform(1, 1.5F);
  else if (const float way = random.uniform(); way < (is_damaged ? 0.1F : 0.3F))
    options.sweep = random.uniform(is_damaged ? 1.4F : 0.2F, 1.8F);
  else
    options.is_watertight = way > 0.65F;
  options.stickers = std::max(static_cast<int>(random.below(40)) - 28, 0);
  options.decimation = std::max(random.uniform(-0.2F, 0.3F), 0.F);
  options.seed = random.bits();
  return options;
}

// Most parts lie on one of their faces.
Pose drawRest(Random& random) {
  if (random.uniform() < 0.2F)
    return random.pose();
  const auto axis = static_cast<int>(random.below(3));
  const double sign = random.uniform() < 0.5F ? 1 : -1;
  return Pose(Eigen::AngleAxisd(random.uniform(0, 0.3F), Eigen::Vector3d::UnitZ()) *
              Eigen::Quaterniond::FromTwoVectors(sign * Eigen::Vector3d::Unit(axis),
                                                 Eigen::Vector3d::UnitZ()));
}

// Many scanners export a cloud.
void dropTriangles(Shape& scan, float noise, Random& random) {
  if (random.uniform() < 0.5F) {
    scan.points = sampleMesh(scan, 30'000, random).points;
    for (Eigen::Vector3f& point : scan.points)
      point += noise * Eigen::Vector3f{random.normal(), random.normal(), random.normal()};
  }
  scan.triangles.clear();
}

}  // namespace

Capture captureByHand(const Item& item, bool is_damaged, Random& random) {
  HandScanOptions options = drawScanner(is_damaged, random);
  Shape object = item.object;
  const float calibration = 1 + 0.0005F * random.normal();
  for (Eigen::Vector3f& point : object.points)
    point = calibration * point.cwiseProduct(item.model_error);
  if (!is_damaged && random.uniform() < 0.3F)
    object = item.model;

  const float kind = is_damaged ? random.uniform() : 1;
  if (kind < 0.25F)
    changeLength(object, random);
  else if (kind < 0.29F && item.drilled)
    object = *item.drilled;
  const Pose rest = drawRest(random);
  object = transformed(std::move(object), rest);
  if (is_damaged && kind >= (item.drilled ? 0.29F : 0.25F))
    options.flaws = {drawFlaw(object, Eigen::Vector3f::UnitZ(), random)};

  Shape scan = scanByHand(object, options);
  if (scan.isMesh() && random.uniform() < 0.22F)
    dropTriangles(scan, boundingSphere(object.points).radius * random.logUniform(2e-4F, 3e-3F),
                  random);
  const Pose motion = random.pose(0.2);
  return {transformed(std::move(scan), motion), motion * rest};
}

Shape brokenObject(const Item& item, Random& random) {
  HandScanOptions options{.resolution = 90, .noise = 0, .is_watertight = true, .flaws = {}};
  options.flaws = {drawBreak(makeSurface(item.object, {600}), random.uniform(0.2F, 0.6F), random)};
  const Shape broken = scanByHand(item.object, options);
  return broken.isMesh() ? broken : item.object;
}

}  // namespace shapeseek::train
