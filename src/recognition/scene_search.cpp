#include "recognition/scene_search.h"

#include <shapeseek/geometry/sampling.h>
#include <shapeseek/verification/decision.h>

namespace shapeseek {

SceneSearch::SceneSearch(const Identifier::Stages& stages, const SceneSurface& scene,
                         std::vector<bool> admitted)
    : stages_(stages), scene_(scene), admitted_(std::move(admitted)) {
  if (scene.viewpoint)
    view_.emplace(scene.shape.points, *scene.viewpoint, scene.spacing, 0);
}

std::optional<Candidate> SceneSearch::search(const Region& region,
                                             const std::vector<bool>& is_unclaimed) const {
  // A scene has many regions, so each gets a share of what one scan gets.
  constexpr std::size_t kModelsPerRegion = 16;
  constexpr float kRaceBreadth = 0.4F;
  constexpr float kCloseInRace = 0.85F;

  const Surfels surfels = scene_.surfels.subset(region);
  const float scatter = scene_.scatterAt(surfels.first(64).points);
  const Shortlist shortlist = stages_.shortlist(surfels, admitted_, false, kModelsPerRegion);
  RaceOptions race{scatter, false, kRaceBreadth};
  race.plausibility = [this](const Hypothesis& hypothesis, float tolerance) {
    return plausibility(hypothesis, tolerance);
  };
  std::vector<Hypothesis> hypotheses =
      racePoses(surfels, stages_.propose(surfels, shortlist, 0, kModelsPerRegion), race);
  while (!hypotheses.empty() && hypotheses.back().score < kCloseInRace * hypotheses[0].score)
    hypotheses.pop_back();

  // From here on the region no longer counts: all are judged on whatever lies near any of them.
  const Region near = surfelsNear(hypotheses, is_unclaimed);
  if (near.size() < region.size() / 4)
    return std::nullopt;
  const float range = scene_.viewpoint ? (*scene_.viewpoint - surfels.centre()).norm() : 0;
  const ScanExaminer examiner(scene_.surfels.subset(near),
                              ScanNoise::estimate(scatter, surfels.spread(), range),
                              view_ ? &*view_ : nullptr);
  std::vector<Finding> findings;
  for (Hypothesis& hypothesis : hypotheses) {
    const std::shared_ptr<const DenseModel> model = stages_.denseModel(hypothesis.model);
    hypothesis.model_from_scan = examiner.align(hypothesis.model_from_scan, *model, false);
    Finding finding = examiner.weigh(hypothesis, *model);
    const float sunk = shareSunk(hypothesis, 256, finding.tolerance);
    if (standsInScene(finding) && sunk < 0.05F)
      findings.push_back(std::move(finding));
  }
  if (findings.empty())
    return std::nullopt;

  Candidate candidate{stages_.distinctPlaces(std::move(findings)), {}};
  candidate.findings.resize(rankFindings(candidate.findings));
  const Finding& best = candidate.findings[0];
  for (std::size_t i = 0; i < near.size(); ++i) {
    if (best.distances[i] <= best.tolerance)
      candidate.explained.push_back(near[i]);
  }
  candidate.strength = best.hypothesis.score * static_cast<float>(near.size());
  return candidate;
}

// A quick look at the scene around a rough pose, which a region alone cannot give.
float SceneSearch::plausibility(const Hypothesis& hypothesis, float tolerance) const {
  constexpr std::size_t kGlancePoints = 96;
  const float standing = 1 - shareSunk(hypothesis, kGlancePoints / 3, 2 * tolerance);
  if (!view_)
    return standing;
  const RangeView::Shares shares = view_->glance(
      hypothesis.model_from_scan.inverse().apply(hypothesis.outline->surfels(), kGlancePoints),
      2 * tolerance);
  return standing * (1 - shares.violated) * std::pow(shares.confirmed + 0.01F, 0.3F);
}

// The share of the model that is on the wrong side of a table or a wall.
float SceneSearch::shareSunk(const Hypothesis& hypothesis, std::size_t points,
                             float tolerance) const {
  const Surfels placed =
      hypothesis.model_from_scan.inverse().apply(hypothesis.outline->surfels(), points);
  std::size_t sunk = 0;
  for (const ScenePlane& flat : scene_.planes) {
    std::size_t above = 0;
    std::size_t below = 0;
    for (const Eigen::Vector3f& point : placed.points) {
      const float height = flat.plane.signedDistance(point);
      if (std::abs(height) > tolerance + flat.tolerance &&
          flat.extent.contains(point - height * flat.plane.normal()))
        ++(height > 0 ? above : below);
    }
    sunk = std::max(sunk, std::min(above, below));
  }
  return static_cast<float>(sunk) / static_cast<float>(placed.size());
}

Region SceneSearch::surfelsNear(const std::vector<Hypothesis>& hypotheses,
                                const std::vector<bool>& is_unclaimed) const {
  std::vector<bool> is_near(is_unclaimed.size());
  Region near;
  for (const Hypothesis& hypothesis : hypotheses) {
    const std::shared_ptr<const DenseModel> model = stages_.denseModel(hypothesis.model);
    const Eigen::Vector3f centre = hypothesis.model_from_scan.inverse().translation;
    const float margin = 4 * scene_.spacing;
    Region inside;
    for (std::uint32_t i = 0; i < is_near.size(); ++i) {
      if ((scene_.surfels.points[i] - centre).norm() < model->radius() + margin &&
          is_unclaimed[i] && !is_near[i])
        inside.push_back(i);
    }
    const Surfels moved =
        hypothesis.model_from_scan.apply(scene_.surfels.subset(inside), inside.size());
    const SurfelList& outline = *hypothesis.outline;
    const std::vector<std::uint32_t> nearest = outline.nearest(moved, 512, 0);
    const float reach = margin + 0.5F * std::sqrt(outline.surfels().area / 512);
    for (std::size_t i = 0; i < inside.size(); ++i) {
      if ((moved.points[i] - outline.surfels().points[nearest[i]]).norm() < reach) {
        is_near[inside[i]] = true;
        near.push_back(inside[i]);
      }
    }
  }
  std::sort(near.begin(), near.end());
  return near;
}

}  // namespace shapeseek
