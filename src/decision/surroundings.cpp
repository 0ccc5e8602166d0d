#include "decision/surroundings.h"

#include <shapeseek/common/statistics.h>

#include <algorithm>
#include <ranges>

#include "geometry/plane.h"
#include "registration/view_alignment.h"

namespace shapeseek {
namespace {

// The pixels along a line across the model's outline, counted outwards.
struct Crossing {
  const RangeImage& image;
  Eigen::Vector3f point;
  Eigen::Vector3f outward;

  float width() const { return image.pixelWidth(point.z()); }
  Pixel at(float steps) const { return image.pixelOf(point + steps * width() * outward); }

  // How far the measured surface goes on without a crease or a jump.
  float run(float most) const {
    constexpr float kCrease = 0.45F;
    float last = image.depth(at(0.5F));
    int steps = 1;
    for (; static_cast<float>(steps) * width() < most; ++steps) {
      const Pixel pixel = at(static_cast<float>(steps) + 0.5F);
      const float depth = image.depth(pixel);
      if (!(std::abs(depth - last) < 2.5F * width()) || image.crease(pixel) > kCrease)
        break;
      last = depth;
    }
    return static_cast<float>(steps - 1) * width();
  }

  // The sharpest inward turn of the measured surface across the outline, in radians. Its arms are
  // long, since sensors round a corner off and move it.
  float fold() const {
    const auto slant = [&](float from, float to) {
      return std::atan((image.depth(at(to)) - image.depth(at(from))) / ((to - from) * width()));
    };
    const float inner = std::fmax(slant(-4.5F, -1.5F), slant(-1.5F, 1.5F));
    const float outer = std::fmin(slant(-0.5F, 2.5F), slant(2.5F, 5.5F));
    return std::clamp(std::fmax(inner - outer, 0.F), 0.F, 1.5F);
  }

  // How far behind the outline the measurements take up again after a gap that begins at `from`.
  // Infinite if they do not within `most`.
  float pastGap(float from, float most) const {
    constexpr float kMostSteps = 40;
    const float first = from / width() + 1;
    const float last = first + std::clamp(most / width(), 6.F, kMostSteps);
    for (auto steps = static_cast<int>(first); steps < static_cast<int>(last); ++steps) {
      const auto here = static_cast<float>(steps);
      if (image.depth(at(here - 1)) == RangeImage::kEmpty &&
          image.depth(at(here)) != RangeImage::kEmpty)
        return image.depth(at(here)) - point.z();
    }
    return RangeImage::kEmpty;
  }

  int side() const {
    return (outward.x() > 0 ? 1 : 0) + (outward.y() > 0 ? 2 : 0) +
           (std::abs(outward.x()) > std::abs(outward.y()) ? 4 : 0);
  }
};

SceneMeasures::Outline measureOutline(const SceneView& scene, const Surfels& outline,
                                      const Sighting& sighting) {
  constexpr float kReach = 0.16F;  // In gauges, like the next two.
  constexpr float kLongestRun = 0.8F;
  constexpr float kLongestGap = 1.5F;
  constexpr float kLeastFold = 0.45F;
  const std::size_t level = sighting.footprint.window.level;
  const RangeImage& sharper = scene.levels[std::max(level, 1UZ) - 1];
  const float gauge = sighting.gauge;
  const float noise = 1.5F * sighting.measures.setting.noise * gauge;
  const float each = 1 / (static_cast<float>(outline.size()) + 1e-3F);
  SceneMeasures::Outline measures;
  std::array<Eigen::Array2f, 8> sides;
  sides.fill({0, 1});
  std::vector<float> gaps;
  std::vector<float> runs;
  for (const auto& [point, outward] : std::views::zip(outline.points, outline.normals)) {
    const Crossing crossing{scene.levels[level], point, outward};
    const DepthEdge edge = findEdge(sharper, point, outward, kReach * gauge, noise);
    const float before = point.z() - crossing.image.depth(crossing.at(0.5F));
    const float slack = 2 * sighting.tolerance + 2 * crossing.width();
    const float fold = crossing.fold();
    const bool is_level = std::abs(before) < slack && fold < kLeastFold;
    if (edge.kind != DepthEdge::Kind::kNone) {
      (edge.kind == DepthEdge::Kind::kStep ? measures.stepped : measures.shadowed) += each;
      gaps.push_back(edge.gap / gauge);
      if (edge.kind == DepthEdge::Kind::kShadow) {
        const Crossing fine{sharper, point, outward};
        const float behind = fine.pastGap(edge.gap, kLongestGap * gauge);
        measures.overshadowed += behind < -slack ? each : 0;
        measures.bridged += std::abs(behind) <= slack ? each : 0;
      }
    } else if (is_level) {
      measures.continued += each;
      ++sides[crossing.side()].x();
    } else if (before > -slack) {
      (before < slack ? measures.creased : measures.occluded) += each;
    }
    ++sides[crossing.side()].y();
    runs.push_back(is_level && edge.kind == DepthEdge::Kind::kNone
                       ? crossing.run(kLongestRun * gauge) / gauge
                       : 0);
    measures.run += each * runs.back();
    measures.fold += each * fold;
  }
  for (const Eigen::Array2f& side : sides)
    measures.worst_side = std::max(measures.worst_side, side.x() / side.y());
  measures.longest_run = quantile(std::move(runs), 0.96);
  measures.gap_spread = quantile(gaps, 0.8) - quantile(gaps, 0.2);
  measures.gap = (quantile(gaps, 0.35) + quantile(gaps, 0.5) + quantile(gaps, 0.65)) / 3;
  return measures;
}

SceneMeasures::Support measureSupport(const SceneView& scene, const Surfels& outline,
                                      const Sighting& sighting) {
  constexpr std::size_t kPlaces = 40;
  constexpr std::size_t kAttempts = 12;
  constexpr std::size_t kFewestPoints = 12;
  const RangeImage& image = scene.levels[sighting.footprint.window.level];
  Points around;
  const std::size_t places = std::min(kPlaces, outline.size());
  for (const float gauges : {0.3F, 0.6F}) {
    for (std::size_t i = 0; i < places; ++i) {
      const Pixel pixel =
          image.pixelOf(outline.points[i] + gauges * sighting.gauge * outline.normals[i]);
      if (image.depth(pixel) != RangeImage::kEmpty &&
          sighting.footprint.at(pixel, sighting.footprint.window.level).sight == Sight::kOutside)
        around.push_back(image.smoothPoint(pixel));
    }
  }
  if (around.size() < kFewestPoints)
    return {};
  const float tolerance = std::max(0.02F, 3 * sighting.measures.setting.noise) * sighting.gauge;
  const Surfels model = sighting.hypothesis.model_from_scan.inverse().apply(
      sighting.hypothesis.surface->surfels(), 128);
  const auto heights_over = [&](const Plane& plane) {
    return std::ranges::minmax(model.points | std::views::transform([&](const auto& point) {
                                 return plane.signedDistance(point);
                               }));
  };
  SceneMeasures::Support support;
  const float each = 1 / static_cast<float>(2 * places);
  for (std::size_t i = 0; i < kAttempts; ++i) {
    const std::size_t first = i * around.size() / kAttempts;
    const Eigen::Vector3f& corner = around[first];
    const Eigen::Vector3f normal = (around[(first + 1) % around.size()] - corner)
                                       .cross(around[(first + 4) % around.size()] - corner);
    const Points on = pointsOn({normal.normalized(), corner}, around, tolerance);
    if (on.size() < kFewestPoints || normal.squaredNorm() == 0 ||
        each * static_cast<float>(on.size()) <= support.share)
      continue;
    const Plane plane = planeThrough(on);
    const float share = each * static_cast<float>(pointsOn(plane, around, tolerance).size());
    if (const auto [lowest, highest] = heights_over(plane);
        highest < std::max(1.5F * tolerance, -0.15F * lowest))
      support.flush = std::max(support.flush, share);
    else if (share > support.share)
      support = {share, lowest / sighting.gauge, support.flush};
  }
  return support;
}

}  // namespace

void measureSurroundings(const SceneView& scene, const ModelView& view, Sighting& sighting) {
  const Surfels outline = view.outline(112);
  sighting.measures.outline = measureOutline(scene, outline, sighting);
  sighting.measures.support = measureSupport(scene, outline, sighting);
}

}  // namespace shapeseek
