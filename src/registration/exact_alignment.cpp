#include "registration/exact_alignment.h"

#include <shapeseek/common/parallel.h>
#include <shapeseek/common/statistics.h>

#include <algorithm>
#include <ranges>

namespace shapeseek {

SignedSurface solidOf(const DenseModel& model) {
  Surface surface;
  surface.radius = model.radius();
  if (model.shape().isMesh()) {
    surface.shape = {std::shared_ptr<void>(), &model.shape()};
    return SignedSurface(surface);
  }
  surface.points = model.surfels().points;
  surface.normals = model.surfels().normals;
  surface.spacing = model.surfels().spacing();
  surface.noise = model.noise();
  surface.shape = std::make_shared<const Shape>();
  return SignedSurface(surface);
}

Correspondences pairExactly(const SignedSurface& solid, Surfels points) {
  Surfels feet = points;
  parallelBlocks(points.size(), 128, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      const SignedSurface::Foot foot = solid.unsignedFootOf(points.points[i]);
      feet.points[i] = foot.point;
      feet.normals[i] = foot.normal;
    }
  });
  const auto own = std::views::iota(0U, static_cast<std::uint32_t>(points.size())) |
                   std::ranges::to<std::vector>();
  const float disc_radius = 0.02F * points.spacing();
  return {std::move(points), feet, own, disc_radius};
}

float intactSpread(std::vector<float> distances) {
  constexpr float kShare = 0.3F;
  constexpr float kDeviations = 0.385F;  // That share of a normal distribution is within so many.
  for (float& distance : distances)
    distance = std::abs(distance);
  return quantile(std::move(distances), kShare) / kDeviations;
}

Alignment alignOnIntact(const Scan& scan, const SignedSurface& solid, Alignment model_from_scan,
                        std::size_t points) {
  constexpr int kMostSteps = 16;
  constexpr float kSpreads = 5;         // The loss's width. Less would slow each step down.
  constexpr float kLeastWidth = 1e-4F;  // In sizes.
  constexpr float kRest = 0.02F;        // In widths.
  Alignment& pose = model_from_scan;
  for (int step = 0; step < kMostSteps; ++step) {
    const Correspondences pairs = pairExactly(solid, pose.apply(scan.surfels, points));
    const float width =
        std::max(kSpreads * intactSpread(pairs.distances()), kLeastWidth * pose.scale * scan.size);
    const Alignment motion = pairs.step(width, false);
    pose = motion * pose;
    const auto moves = [&](const Eigen::Vector3f& point) {
      return (motion * point - point).norm() > kRest * width;
    };
    if (std::ranges::none_of(pairs.scan().points | std::views::take(8), moves))
      break;
  }
  return pose;
}

Alignment alignDetails(const Scan& scan, const SignedSurface& solid,
                       const Alignment& model_from_scan,
                       const std::function<std::vector<Alignment>()>& turns) {
  constexpr std::size_t kPoints = 400;
  constexpr std::size_t kJudges = 800;
  constexpr std::size_t kFewestOff = 6;
  constexpr std::size_t kProbes = 20;
  constexpr std::size_t kTries = 2;
  Alignment best = alignOnIntact(scan, solid, model_from_scan, kPoints);
  const auto distances_under = [&](const Alignment& pose) {
    return pairExactly(solid, pose.apply(scan.surfels, kJudges)).distances();
  };
  const std::vector<float> distances = distances_under(best);
  const float limit = 5 * std::max(intactSpread(distances), 2e-4F * best.scale * scan.size);
  const auto is_off = [&](float distance) { return distance > limit; };
  std::vector<std::uint32_t> off;
  for (std::uint32_t i = 0; i < distances.size(); ++i) {
    if (is_off(distances[i]))
      off.push_back(i);
  }
  if (off.size() < kFewestOff)
    return best;

  const Surfels probes = best.apply(scan.surfels.subset(off), kProbes);
  const std::vector<Alignment> all = turns();
  std::vector<float> fits(all.size());
  parallelFor(all.size(), [&](std::size_t i) {
    fits[i] = pairExactly(solid, all[i].apply(probes, kProbes)).agreement(limit);
  });
  const Alignment first = best;
  auto most_off = std::ssize(off) * 2 / 3;  // Chance alone mends fewer.
  for (const std::size_t i : largest(fits, kTries)) {
    const Alignment turned = alignOnIntact(scan, solid, all[i] * first, kPoints);
    if (const auto count = std::ranges::count_if(distances_under(turned), is_off); count < most_off)
      std::tie(best, most_off) = std::pair(turned, count);
  }
  return best;
}

}  // namespace shapeseek
