#include "identification/region_search.h"

#include <shapeseek/geometry/sampling.h>

#include <algorithm>

#include "identification/hypothesis_verification.h"
#include "registration/refinement.h"

namespace shapeseek {

std::span<const VerifiedHypothesis> Candidate::likely() const {
  return std::span(verified).first(1 + countRivals(verified));
}

RegionSearch::RegionSearch(const Identifier::Stages& stages, const SceneSurface& scene,
                           std::vector<bool> admitted, const Network& network)
    : stages_(stages),
      scene_(scene),
      admitted_(std::move(admitted)),
      network_(network),
      scatter_(scene.scatterAt(scene.surfels.first(512).points)) {
  if (scene.viewpoint)
    view_ = std::make_shared<RangeView>(scene.shape.points, *scene.viewpoint, scene.spacing, 0);
}

std::optional<Candidate> RegionSearch::search(const Region& region) const {
  // A scene has many regions, so each gets a share of what one scan gets.
  constexpr std::size_t kModelsPerRegion = 24;
  constexpr float kBreadth = 0.4F;
  constexpr float kLeastUsefulScore = 0.35F;

  const Surfels surfels = scene_.surfels.subset(region);
  // Depth in coarse steps makes terraces, which only seem free of noise.
  const float scatter = std::max(scene_.scatterAt(surfels.first(64).points), 0.8F * scatter_);
  const Shortlist shortlist =
      stages_.proposer.shortlist(surfels, admitted_, false, kModelsPerRegion);
  const std::vector<Hypothesis> hypotheses = standing(
      prunePoses(surfels, stages_.proposer.propose(surfels, shortlist, 0, kModelsPerRegion),
                 {.noise = 2.5F * scatter,
                  .breadth = kBreadth,
                  .score_to_beat = kLeastUsefulScore,
                  .plausibility = std::bind_front(&RegionSearch::plausibility, this)}),
      scatter);

  // From here on the region no longer counts: all are judged on whatever lies near any of them.
  const Region near = surfelsNear(hypotheses);
  if (near.size() < region.size() / 4)
    return std::nullopt;
  const Scan scan = scanOf(near, surfels.spread(), scatter);
  const PoseMeter meter(scan, view_);
  const Deadline never({}, {});
  HypothesisVerification verification(stages_.models, scan, meter, network_, false, never);
  verification.add(hypotheses);
  verification.add(standing(verification.rivalPosesOfBest(), scatter));

  Candidate candidate{verification.verified(), {}};
  const VerifiedHypothesis& best = candidate.verified[0];
  const std::vector<float> distances =
      stages_.models.dense(best.hypothesis.model)
          ->pair(best.hypothesis.model_from_scan.apply(scene_.surfels.subset(near), near.size()))
          .distances();
  for (std::size_t i = 0; i < near.size(); ++i) {
    if (distances[i] <= best.tolerance)
      candidate.explained.push_back(near[i]);
  }
  return candidate;
}

Scan RegionSearch::scanOf(const Region& near, float size, float scatter) const {
  constexpr std::size_t kMostSurfels = 1500;
  Scan scan;
  scan.surfels = scene_.surfels.subset(near).first(kMostSurfels);
  scan.resolution = scene_.resolution;
  scan.scatter = scatter;
  scan.size = size;
  scan.viewpoint = scene_.viewpoint;
  scan.traceOutline(fitPlanes(scene_.measured, scan.surfels.points), scene_.measured.reach());
  return scan;
}

// No object passes through a table or a wall.
std::vector<Hypothesis> RegionSearch::standing(std::vector<Hypothesis> hypotheses,
                                               float scatter) const {
  constexpr float kMostSunk = 0.08F;
  std::erase_if(hypotheses, [&](const Hypothesis& hypothesis) {
    return shareSunk(hypothesis, 256, 8 * scatter) > kMostSunk;
  });
  return hypotheses;
}

// A quick look at the scene around a rough pose, which a region alone cannot give.
float RegionSearch::plausibility(const Hypothesis& hypothesis, float tolerance) const {
  constexpr std::size_t kGlancePoints = 64;
  const float standing = 1 - shareSunk(hypothesis, kGlancePoints / 3, 2 * tolerance);
  if (!view_)
    return standing;
  const ViewMeasures shares = view_->glance(
      hypothesis.model_from_scan.inverse().apply(hypothesis.surface->surfels(), kGlancePoints),
      1.5F * tolerance);
  return standing * (1 - shares.violated) * std::pow(shares.confirmed + 0.01F, 0.3F);
}

// The share of the model that is on the wrong side of a table or a wall.
float RegionSearch::shareSunk(const Hypothesis& hypothesis, std::size_t points,
                              float tolerance) const {
  const Surfels placed =
      hypothesis.model_from_scan.inverse().apply(hypothesis.surface->surfels(), points);
  std::size_t sunk = 0;
  for (const ScenePlane& flat : scene_.planes) {
    std::size_t above = 0;
    std::size_t below = 0;
    for (const Eigen::Vector3f& point : placed.points) {
      const Eigen::Vector3f at = flat.local(point);
      if (std::abs(at.x()) > tolerance + flat.tolerance && flat.spans(at))
        ++(at.x() > 0 ? above : below);
    }
    sunk = std::max(sunk, std::min(above, below));
  }
  return static_cast<float>(sunk) / static_cast<float>(placed.size());
}

Region RegionSearch::surfelsNear(const std::vector<Hypothesis>& hypotheses) const {
  std::vector<bool> is_near(scene_.surfels.size());
  Region near;
  for (const Hypothesis& hypothesis : hypotheses) {
    const std::shared_ptr<const DenseModel> model = stages_.models.dense(hypothesis.model);
    const Eigen::Vector3f centre = hypothesis.model_from_scan.inverse().translation;
    const float margin = 4 * scene_.spacing;
    const float radius = model->radius() + margin;
    Region inside;
    for (std::uint32_t i = 0; i < is_near.size(); ++i) {
      if ((scene_.surfels.points[i] - centre).squaredNorm() < radius * radius && !is_near[i])
        inside.push_back(i);
    }
    const Surfels moved =
        hypothesis.model_from_scan.apply(scene_.surfels.subset(inside), inside.size());
    const SurfelList& surface = *hypothesis.surface;
    const std::vector<std::uint32_t> nearest = surface.nearest(moved, 256, 0);
    const float reach = margin + 0.5F * std::sqrt(surface.surfels().area / 256);
    for (std::size_t i = 0; i < inside.size(); ++i) {
      if ((moved.points[i] - surface.surfels().points[nearest[i]]).norm() < reach) {
        is_near[inside[i]] = true;
        near.push_back(inside[i]);
      }
    }
  }
  std::ranges::sort(near);
  return near;
}

}  // namespace shapeseek
