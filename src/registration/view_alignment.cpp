#include "registration/view_alignment.h"

#include <algorithm>
#include <ranges>

namespace shapeseek {

Correspondences pairAlongRays(const RangeImage& image, Surfels model) {
  constexpr float kLeastAgreement = 0.55F;
  Surfels measured = model;
  std::vector<std::uint32_t> own(model.size(), PointGrid::kNone);
  for (std::uint32_t i = 0; i < model.size(); ++i) {
    const Pixel pixel = image.pixelOf(model.points[i]);
    if (image.depth(pixel) == RangeImage::kEmpty)
      continue;
    measured.points[i] = image.point(pixel);
    own[i] = image.normal(pixel).dot(model.normals[i]) > kLeastAgreement ? i : PointGrid::kNone;
  }
  const float disc_radius = model.size() > 0 ? 8 * image.pixelWidth(model.points[0].z()) : 1;
  return {std::move(model), measured, own, disc_radius};
}

DepthEdge findEdge(const RangeImage& image, const Eigen::Vector3f& point,
                   const Eigen::Vector3f& outward, float reach, float noise) {
  constexpr int kMostSteps = 14;
  constexpr int kAround = 3;         // Pixels, for the slopes on both sides of a step.
  constexpr float kOfShadow = 0.6F;  // A high step has a strength of 1.
  constexpr float kOfHole = 0.3F;    // Beyond it, the surface goes on.
  const float width = image.pixelWidth(point.z());
  const int steps = static_cast<int>(std::clamp<float>(reach / width, 2, kMostSteps));
  const Eigen::Array2f start = image.camera().project(point).array() + 0.5F;
  const Eigen::Array2f way =
      (image.camera().project(point + width * outward).array() + 0.5F - start)
          .matrix()
          .normalized();
  std::array<float, 2 * (kMostSteps + kAround) + 2> line{};
  float* depths = &line[kMostSteps + kAround];
  for (int t = -steps - kAround; t <= steps + kAround; ++t) {
    const Eigen::Array2f at = start + (static_cast<float>(t) - 0.5F) * way;
    depths[t] = (at > 0 && at < 1e5F).all() ? image.depth(at.cast<int>()) : RangeImage::kEmpty;
  }

  const float least_step = std::max(0.35F * width, 4 * noise);
  const float slack = std::max(reach, 3 * width);
  DepthEdge best;
  float most = 0;
  for (int t = -steps; t <= steps; ++t) {
    if (!(depths[t] < point.z() + slack && depths[t] > point.z() - 2 * slack))
      continue;
    const bool is_shadow = depths[t + 1] == RangeImage::kEmpty;
    float strength = std::abs(depths[t + kAround] - depths[t]) < 2 * width ? kOfHole : kOfShadow;
    if (!is_shadow) {
      const float slope = std::fmin(std::abs(depths[t - 1] - depths[t - 2]),
                                    std::abs(depths[t + 3] - depths[t + 2]));
      const float step = depths[t + 1] - depths[t] - slope;
      strength = step > least_step ? step / (step + 2 * least_step) : 0;
    }
    const float away = static_cast<float>(t) / static_cast<float>(steps);
    if (const float merit = strength * (1 - 0.6F * away * away); merit > most) {
      most = merit;
      best = {is_shadow ? DepthEdge::Kind::kShadow : DepthEdge::Kind::kStep,
              static_cast<float>(t) * width};
    }
  }
  return best;
}

Alignment alignView(const SceneView& scene, const ModelView& view, const Hypothesis& hypothesis,
                    std::vector<IcpStage> schedule) {
  const std::size_t level = view.window().level;
  const RangeImage& image = scene.levels[level];
  // A narrow gap between two parts closes in a coarse image.
  const RangeImage& sharper = scene.levels[std::max(level, 1UZ) - 1];
  const float noise = image.noiseAt(view.pixels());
  const float gauge = gaugeOf(hypothesis.surface->surfels());
  std::size_t points = 0;
  std::size_t outline_points = 0;
  for (IcpStage& stage : schedule) {
    stage.width = std::max(stage.width * gauge, 6 * noise);
    points = std::max(points, stage.points);
    outline_points = std::max(outline_points, stage.outline_points);
  }
  const Surfels surface = view.surface(points);
  if (surface.size() == 0)
    return hypothesis.model_from_scan;
  const Surfels outline = view.outline(outline_points);
  const auto pair = [&](Surfels moved, float /*width*/) {
    return pairAlongRays(image, std::move(moved));
  };
  const auto gaps_to_edges = [&](const Surfels& moved, float reach) {
    std::vector<float> gaps(moved.size());
    for (std::size_t i = 0; i < gaps.size(); ++i)
      gaps[i] = findEdge(sharper, moved.points[i], moved.normals[i], reach, 1.5F * noise).gap;
    return gaps;
  };
  return hypothesis.model_from_scan *
         icp(surface, pair, {}, {std::move(schedule), false, &outline, gaps_to_edges}).inverse();
}

}  // namespace shapeseek
