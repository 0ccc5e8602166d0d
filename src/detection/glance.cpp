#include "detection/glance.h"

#include "registration/refinement.h"
#include "registration/view_alignment.h"

namespace shapeseek {
namespace {

const RangeImage& imageFor(const SceneView& scene, const Hypothesis& hypothesis) {
  constexpr float kPixels = 300;  // That the model fills, at least.
  return scene.levels[scene.levelFor(std::sqrt(hypothesis.surface->surfels().area / 4 / kPixels),
                                     hypothesis.model_from_scan.inverse().translation.z())];
}

float toleranceFor(const RegionScan& scan, const Hypothesis& hypothesis) {
  return std::max(0.1F * gaugeOf(hypothesis.surface->surfels()), 4 * scan.noise);
}

Correspondences pairRegion(const RegionScan& scan, const Hypothesis& hypothesis) {
  return pairWithSample(*hypothesis.surface, 768,
                        hypothesis.model_from_scan.apply(scan.surfels, 32));
}

float scoreOf(float glance, const RegionScan& scan, const Hypothesis& hypothesis, float tolerance) {
  constexpr float kRegionWeight = 0.7F;  // More would trust a region that spans two objects.
  return glance * std::pow(pairRegion(scan, hypothesis).agreement(1.5F * tolerance), kRegionWeight);
}

}  // namespace

float glanceAt(const RangeImage& image, const Hypothesis& hypothesis, std::size_t surfels,
               float tolerance) {
  constexpr float kLeastFacing = 0.15F;
  constexpr float kPerMissing = 0.2F;
  constexpr float kCoverageWeight = 0.3F;  // More would lose the objects that are partly hidden.
  const Surfels& model = hypothesis.surface->surfels();
  const Alignment pose = hypothesis.model_from_scan.inverse();
  // The camera is far enough for one ray to stand for all.
  const Eigen::Vector3f ray = hypothesis.model_from_scan.translation.normalized();
  float shown = 1e-3F;
  float confirmed = 0;
  float violated = 0;
  for (std::size_t i = 0; i < std::min(surfels, model.size()); ++i) {
    const float facing = model.normals[i].dot(ray);
    if (facing < kLeastFacing)
      continue;
    const Eigen::Vector3f point = pose * model.points[i];
    const float behind = (image.depth(image.pixelOf(point)) - point.z()) * std::max(facing, 0.4F);
    const float root = 1 / (1 + behind * behind / (tolerance * tolerance));
    shown += facing;
    confirmed += root * facing;
    if (behind > 0)
      violated += (behind == RangeImage::kEmpty ? kPerMissing : 1 - root) * facing;
  }
  return (1 - violated / shown) * std::pow(confirmed / shown + 0.01F, kCoverageWeight);
}

Hypothesis settled(const SceneView& scene, const RegionScan& scan, Hypothesis hypothesis) {
  constexpr std::size_t kSurfels = 224;
  constexpr float kLeastFacing = 0.3F;
  const Surfels& model = hypothesis.surface->surfels();
  const Alignment pose = hypothesis.model_from_scan.inverse();
  const RangeImage& image = imageFor(scene, hypothesis);
  Surfels facing;
  for (std::size_t i = 0; i < std::min(kSurfels, model.size()); ++i) {
    const Eigen::Vector3f point = pose * model.points[i];
    const Eigen::Vector3f normal = pose.rotation * model.normals[i];
    if (-normal.dot(point) > kLeastFacing * point.z()) {
      facing.points.push_back(point);
      facing.normals.push_back(normal);
    }
  }
  const float tolerance = toleranceFor(scan, hypothesis);
  if (facing.size() > 0) {
    const auto pair = [&](Surfels moved, float /*width*/) {
      return pairAlongRays(image, std::move(moved));
    };
    const float width = 1.8F * tolerance;
    hypothesis.model_from_scan =
        hypothesis.model_from_scan * icp(facing, pair, {}, {{{kSurfels, 3, width}}}).inverse();
  }
  // A thin part stands out of its table by less than the tolerance.
  const float glance =
      (glanceAt(image, hypothesis, kSurfels, tolerance) +
       glanceAt(image, hypothesis, kSurfels, std::max(tolerance / 3, 4 * scan.noise))) /
      2;
  hypothesis.score = scoreOf(glance, scan, hypothesis, tolerance);
  return hypothesis;
}

std::optional<Hypothesis> slid(const SceneView& scene, const RegionScan& scan,
                               const Hypothesis& hypothesis) {
  constexpr std::size_t kSurfels = 128;
  constexpr float kLoose = 0.015F;  // Stiffer correspondences push any slide back.
  constexpr int kSteps = 10;        // Each way.
  const RangeImage& image = imageFor(scene, hypothesis);
  const float tolerance = toleranceFor(scan, hypothesis);
  const Alignment& frame = scan.probes.frame_from_scan;
  const Alignment reversal =
      frame.inverse() * Alignment{Eigen::Vector3f(-1, -1, 1).asDiagonal()} * frame;
  const float step = std::min(0.25F * hypothesis.surface->surfels().first(64).spread(),
                              0.32F * (scan.surfels.first(32).spread() + tolerance));
  const std::vector<Alignment> motions =
      pairRegion(scan, hypothesis).looseMotions(tolerance, kLoose, step);
  Hypothesis best = hypothesis;
  const float start = best.score =
      scoreOf(glanceAt(image, best, kSurfels, tolerance), scan, best, tolerance);
  Hypothesis other = hypothesis;
  for (const Alignment& motion : motions) {
    for (const Alignment& way_round : {Alignment(), reversal}) {
      other.model_from_scan = hypothesis.model_from_scan * way_round;
      for (int steps = 0; steps < kSteps; ++steps) {
        if (const float glance = glanceAt(image, other, kSurfels, tolerance); glance > best.score) {
          other.score = scoreOf(glance, scan, other, tolerance);
          best = other.score > best.score ? other : best;
        }
        other.model_from_scan = motion * other.model_from_scan;
      }
    }
  }
  return best.score > start ? std::optional(settled(scene, scan, best)) : std::nullopt;
}

}  // namespace shapeseek
