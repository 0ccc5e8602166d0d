#include "identification/scene_search.h"

#include <shapeseek/decision/decision.h>
#include <shapeseek/decision/scene_odds.h>
#include <shapeseek/geometry/sampling.h>

namespace shapeseek {

SceneSearch::SceneSearch(const Identifier::Stages& stages, const SceneSurface& scene,
                         std::vector<bool> admitted)
    : stages_(stages),
      scene_(scene),
      admitted_(std::move(admitted)),
      scatter_(scene.scatterAt(scene.surfels.first(512).points)) {
  if (scene.viewpoint)
    view_.emplace(scene.shape.points, *scene.viewpoint, scene.spacing, 0);
}

std::optional<Candidate> SceneSearch::search(const Region& region) const {
  // A scene has many regions, so each gets a share of what one scan gets.
  constexpr std::size_t kModelsPerRegion = 16;
  constexpr float kRaceBreadth = 0.4F;
  constexpr float kLeastUsefulScore = 0.35F;
  constexpr std::size_t kExaminedSurfels = 1500;

  const Surfels surfels = scene_.surfels.subset(region);
  // Depth in coarse steps makes terraces, which only seem free of noise.
  const float scatter = std::max(scene_.scatterAt(surfels.first(64).points), 0.8F * scatter_);
  const float range = scene_.viewpoint ? (*scene_.viewpoint - surfels.centre()).norm() : 0;
  const ScanNoise noise = ScanNoise::estimate(scatter, surfels.spread(), range);
  const Shortlist shortlist = stages_.shortlist(surfels, admitted_, false, kModelsPerRegion);
  RaceOptions race{noise.usual, false, kRaceBreadth, kLeastUsefulScore};
  race.plausibility = [this](const Hypothesis& hypothesis, float tolerance) {
    return plausibility(hypothesis, tolerance);
  };
  const std::vector<Hypothesis> hypotheses =
      racePoses(surfels, stages_.propose(surfels, shortlist, 0, kModelsPerRegion), race);

  // From here on the region no longer counts: all are judged on whatever lies near any of them.
  const Region near = surfelsNear(hypotheses);
  if (near.size() < region.size() / 4)
    return std::nullopt;
  const Surfels around = scene_.surfels.subset(near);
  const ScanExaminer examiner(around.first(kExaminedSurfels), noise, view_ ? &*view_ : nullptr);
  std::vector<Finding> findings;
  examine(hypotheses, examiner, findings);
  if (findings.empty())
    return std::nullopt;
  // What hides a part of an object often leaves it free to slide.
  examine(stages_.alternativesTo(findings[0], examiner), examiner, findings);

  findings.resize(rankFindings(findings));
  Candidate candidate{std::move(findings), {}, {}};
  const Finding& best = candidate.findings[0];
  const std::vector<float> distances =
      stages_.denseModel(best.hypothesis.model)
          ->touch(best.hypothesis.model_from_scan.apply(around, around.size()))
          .distances();
  for (std::size_t i = 0; i < near.size(); ++i) {
    if (distances[i] <= best.tolerance)
      candidate.explained.push_back(near[i]);
  }
  candidate.beside = select(near, best.beside);
  candidate.strength = best.hypothesis.score * static_cast<float>(near.size());
  return candidate;
}

// Adds the hypotheses that could stand in the scene, if other objects took what is beside them.
void SceneSearch::examine(const std::vector<Hypothesis>& hypotheses, const ScanExaminer& examiner,
                          std::vector<Finding>& findings) const {
  constexpr float kMostSunk = 0.08F;
  constexpr float kLeastLogOdds = -3;  // Below acceptance, so that a doubtful truth can still win.
  for (const Hypothesis& hypothesis : hypotheses) {
    Finding finding = examiner.examine(hypothesis, *stages_.denseModel(hypothesis.model), false);
    if (logOddsInScene(finding, finding.beside.size()) > kLeastLogOdds &&
        shareSunk(finding.hypothesis, 256, finding.tolerance) < kMostSunk)
      findings.push_back(std::move(finding));
  }
  findings = stages_.distinctPlaces(std::move(findings));
}

// A quick look at the scene around a rough pose, which a region alone cannot give.
float SceneSearch::plausibility(const Hypothesis& hypothesis, float tolerance) const {
  constexpr std::size_t kGlancePoints = 64;
  const float standing = 1 - shareSunk(hypothesis, kGlancePoints / 3, 2 * tolerance);
  if (!view_)
    return standing;
  const RangeView::Shares shares = view_->glance(
      hypothesis.model_from_scan.inverse().apply(hypothesis.outline->surfels(), kGlancePoints),
      1.5F * tolerance);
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
      const Eigen::Vector3f at = flat.local(point);
      if (std::abs(at.x()) > tolerance + flat.tolerance && flat.spans(at))
        ++(at.x() > 0 ? above : below);
    }
    sunk = std::max(sunk, std::min(above, below));
  }
  return static_cast<float>(sunk) / static_cast<float>(placed.size());
}

Region SceneSearch::surfelsNear(const std::vector<Hypothesis>& hypotheses) const {
  std::vector<bool> is_near(scene_.surfels.size());
  Region near;
  for (const Hypothesis& hypothesis : hypotheses) {
    const std::shared_ptr<const DenseModel> model = stages_.denseModel(hypothesis.model);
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
    const SurfelList& outline = *hypothesis.outline;
    const std::vector<std::uint32_t> nearest = outline.nearest(moved, 256, 0);
    const float reach = margin + 0.5F * std::sqrt(outline.surfels().area / 256);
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
