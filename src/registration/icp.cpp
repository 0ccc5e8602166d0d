#include <shapeseek/registration/icp.h>

#include <algorithm>
#include <ranges>

namespace shapeseek {
namespace {

// Pairs each point of the outline with a plane across the target's edge beyond it.
Correspondences pairWithEdges(const Surfels& outline, const Pairing& pair,
                              const EdgeSearch& find_edges, float width) {
  const float reach = 1.25F * width;
  const std::vector<float> gaps =
      find_edges ? find_edges(outline, reach) : gapsToEdges(outline, pair, reach);
  Surfels edges = outline;
  std::vector<std::uint32_t> own(outline.size(), ~0U);
  for (std::uint32_t i = 0; i < outline.size(); ++i) {
    if (std::isfinite(gaps[i])) {
      edges.points[i] += gaps[i] * edges.normals[i];
      own[i] = i;
    }
  }
  return {outline, edges, own, width};
}

bool isAtRest(const Alignment& motion, const Points& points, float width) {
  constexpr float kRest = 0.06F;  // In widths.
  return std::ranges::all_of(points | std::views::take(8), [&](const Eigen::Vector3f& point) {
    return (motion * point - point).norm() < kRest * width;
  });
}

}  // namespace

std::vector<float> gapsToEdges(const Surfels& outline, const Pairing& pair, float reach) {
  // A probe beyond the outline is off the target by as much as it has passed the edge.
  constexpr float kLeastPassed = 0.3F;  // In reaches. A surface that merely bends gives less.
  Surfels probes = outline;
  for (auto [point, normal] : std::views::zip(probes.points, probes.normals)) {
    point += reach * normal;
    normal.setZero();
  }
  const Correspondences pairs = pair(std::move(probes), reach);
  std::vector<float> gaps(outline.size(), std::numeric_limits<float>::infinity());
  for (std::size_t i = 0; i < gaps.size(); ++i) {
    const float passed = pairs.offset(i).dot(outline.normals[i]);
    if (pairs.isPaired(i) && passed > kLeastPassed * reach)
      gaps[i] = reach - passed;
  }
  return gaps;
}

Alignment icp(const Surfels& source, const Pairing& pair, Alignment target_from_source,
              const IcpOptions& options) {
  Alignment& pose = target_from_source;
  for (const IcpStage& stage : options.schedule) {
    for (int iteration = 0; iteration < stage.iterations; ++iteration) {
      const float width = pose.scale * stage.width;
      const Correspondences surfaces = pair(pose.apply(source, stage.points), width);
      std::optional<Correspondences> edges;
      if (stage.outline_points > 0 && options.outline->size() > 0) {
        edges = pairWithEdges(pose.apply(*options.outline, stage.outline_points), pair,
                              options.find_edges, width);
      }
      const Alignment motion = surfaces.step(width, options.free_scale, edges ? &*edges : nullptr);
      pose = motion * pose;
      if (isAtRest(motion, surfaces.scan().points, width))
        break;
    }
  }
  return pose;
}

}  // namespace shapeseek
