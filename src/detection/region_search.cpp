#include "detection/region_search.h"

#include <algorithm>
#include <ranges>
#include <set>

#include "decision/scene_decision.h"
#include "decision/scene_inputs.h"
#include "decision/scene_meter.h"
#include "registration/rival_poses.h"
#include "registration/view_alignment.h"

namespace shapeseek {
namespace {

constexpr float kNear = 0.15F;  // In gauges. Poses that are so near come to the same end.
constexpr float kLag = 0.15F;   // Behind the best score at a glance. No worse pose catches up.

}  // namespace

std::vector<Sighting> RegionSearch::search(const SceneRegion& region, const Candidates& candidates,
                                           std::span<const Sighting> known) const {
  // While none is likely, more poses get their turn: all of a promising region, and else those of
  // the models that are present.
  constexpr int kVerified = 3;
  constexpr int kMostVerified = 8;
  constexpr float kLeastScore = 0.35F;
  constexpr float kHopeless = -6;  // In log odds. If the best is so poor, so are the next.
  const std::vector<Hypothesis> poses = posesOfRegion(stages_, scene_, region, candidates);
  std::vector<Sighting> sightings;
  for (const auto& [rank, pose] : poses | std::views::take(kMostVerified) | std::views::enumerate) {
    if (pose.score < std::max(poses[0].score - kLag, kLeastScore))
      break;
    const auto is_likely = [](const Sighting& one) { return one.log_odds > 0; };
    if (rank >= kVerified &&
        (!(region.is_promising || std::ranges::contains(candidates.present, pose.model)) ||
         std::ranges::any_of(sightings, is_likely)))
      continue;
    if (std::ranges::any_of(
            known, [&](const Sighting& old) { return isNear(old.hypothesis, pose, kNear); }))
      continue;
    std::optional<Sighting> sighting = verify(pose);
    if (!region.is_promising && sightings.empty() && (!sighting || sighting->log_odds < kHopeless))
      break;
    if (sighting)
      addSighting(std::move(*sighting), stages_.models, sightings);
  }
  addSiblings(poses, sightings);
  return sightings;
}

// A model that fits has not won until those of about its size have had their turn: the next size of
// a part, or another flavour of a carton.
void RegionSearch::addSiblings(const std::vector<Hypothesis>& poses,
                               std::vector<Sighting>& sightings) const {
  constexpr float kLikely = -2;
  constexpr double kAlike = 0.1;  // Of the diameter.
  const auto best = std::ranges::max_element(sightings, {}, &Sighting::log_odds);
  if (best == sightings.end() || best->log_odds < kLikely)
    return;
  const double diameter = stages_.models.info(best->hypothesis.model).diameter;
  std::set<std::size_t> tried;
  for (const Sighting& one : sightings)
    tried.insert(one.hypothesis.model);
  for (const Hypothesis& pose : poses) {
    if (pose.score < poses[0].score - kLag ||
        std::abs(stages_.models.info(pose.model).diameter / diameter - 1) > kAlike ||
        !tried.insert(pose.model).second)
      continue;
    if (std::optional<Sighting> other = verify(pose))
      sightings.push_back(std::move(*other));
  }
}

std::optional<Sighting> RegionSearch::verify(Hypothesis hypothesis) const {
  const std::shared_ptr<const DenseModel> model = stages_.models.dense(hypothesis.model);
  // What is seen of a model changes as it moves.
  for (int round = 0; round < 2; ++round) {
    const Hypothesis before = hypothesis;
    hypothesis.model_from_scan =
        alignView(scene_, ModelView(scene_, hypothesis, *model, kMeasuredPixels), hypothesis,
                  {{160, 4, 0.14F, 40}, {320, 2, 0.06F, 32}});
    if (isNear(before, hypothesis, kNear))
      break;
  }
  return judge(hypothesis);
}

std::optional<Sighting> RegionSearch::judge(const Hypothesis& hypothesis) const {
  std::optional<Sighting> sighting =
      measureInScene(scene_, hypothesis, *stages_.models.dense(hypothesis.model));
  if (sighting)
    judgeAlone(*sighting, network_);
  return sighting;
}

std::optional<Sighting> RegionSearch::verifyFromAfar(Hypothesis hypothesis) const {
  constexpr float kWide = 0.4F;  // In gauges.
  const ModelView view(scene_, hypothesis, *stages_.models.dense(hypothesis.model),
                       kMeasuredPixels);
  hypothesis.model_from_scan = alignView(scene_, view, hypothesis, {{160, 6, kWide, 40}});
  return verify(std::move(hypothesis));
}

void addSighting(Sighting sighting, const StoredModels& models, std::vector<Sighting>& sightings) {
  const Hypothesis& own = sighting.hypothesis;
  const auto same = std::ranges::find_if(sightings, [&](const Sighting& other) {
    return other.hypothesis.model == own.model && shareClaimed(sighting, other) > 0.5F &&
           isSamePlace(other.hypothesis, own.model_from_scan, *models.dense(own.model),
                       std::min(other.leeway, sighting.leeway));
  });
  if (same == sightings.end())
    sightings.push_back(std::move(sighting));
  else if (sighting.log_odds > same->log_odds && !same->follows)
    *same = std::move(sighting);
}

}  // namespace shapeseek
