#include "detection/region_poses.h"

#include <algorithm>
#include <ranges>
#include <set>

#include "detection/glance.h"
#include "registration/refinement.h"

namespace shapeseek {
namespace {

// The admitted models of which the surfels could be a telling part.
std::vector<bool> fitting(const StoredModels& models, const SceneView& scene,
                          const Surfels& surfels, std::vector<bool> admitted) {
  constexpr float kLeastShare = 0.22F;  // Of a model's diameter, like the next.
  constexpr float kMostShare = 1.5F;
  const float length = 3 * surfels.first(128).spread();
  const float pixel = scene.pitch * surfels.points[0].z();
  for (std::size_t model = 0; model < admitted.size(); ++model) {
    const double diameter = models.info(model).diameter;
    admitted[model] = admitted[model] && length > kLeastShare * diameter &&
                      length < kMostShare * diameter && diameter > kFewestPixelsAcross * pixel;
  }
  return admitted;
}

// Local words place what has local shape, and sweeps and proportions what has little.
std::vector<Hypothesis> propose(const Identifier::Stages& stages, const RegionScan& scan,
                                const std::vector<bool>& fits, std::span<const std::size_t> present,
                                bool is_promising) {
  // More of each find more, in more time.
  constexpr std::size_t kMatchedModels = 4;
  constexpr std::size_t kSweptModels = 48;
  constexpr std::size_t kFewestPoses = 4;  // Of a model. Few models get more each.
  constexpr std::size_t kMostPoses = 16;
  constexpr std::size_t kPosesInAll = 128;
  const auto is_fitting = [&](std::size_t model) { return fits[model]; };
  std::set<std::size_t> swept(std::from_range, present | std::views::filter(is_fitting));
  std::vector<Hypothesis> hypotheses;
  if (const std::size_t count = std::ranges::count(fits, true); count > 0 && is_promising) {
    const Shortlist shortlist = stages.proposer.shortlist(scan.surfels, fits, false, kSweptModels);
    hypotheses = stages.proposer.propose(scan.surfels, shortlist, 0, kMatchedModels);
    if (count > kSweptModels)
      swept.insert_range(shortlist.entries | std::views::transform(&Shortlist::Entry::model));
    else
      swept.insert_range(std::views::iota(0UZ, fits.size()) | std::views::filter(is_fitting));
  }
  const PrincipalBox box(scan.surfels);
  for (const std::size_t model : swept) {
    const std::shared_ptr<const multiscale::Sketch> sketch = stages.models.sketch(model);
    std::vector<Alignment> poses = stages.models.sweep(model)->bestPoses(
        scan.probes, std::ranges::contains(present, model)
                         ? kMostPoses
                         : std::clamp(kPosesInAll / swept.size(), kFewestPoses, kMostPoses));
    poses.append_range(boxAlignments(box, sketch->box(), 1));
    for (const Alignment& pose : poses)
      hypotheses.push_back({model, {sketch, &sketch->surface()}, pose});
  }
  return hypotheses;
}

// Adds a hypothesis to some in the order of their scores, unless a better one is alike.
void rank(const Hypothesis& one, std::vector<Hypothesis>& ranked) {
  const auto is_alike = [&](const Hypothesis& other) { return isNear(other, one, 0.2F); };
  if (std::ranges::any_of(ranked, [&](const Hypothesis& other) {
        return other.score >= one.score && is_alike(other);
      }))
    return;
  std::erase_if(ranked, is_alike);
  ranked.insert(std::ranges::upper_bound(ranked, one.score, std::greater(), &Hypothesis::score),
                one);
}

}  // namespace

std::vector<Hypothesis> posesOfRegion(const Identifier::Stages& stages, const SceneView& scene,
                                      const SceneRegion& region, const Candidates& candidates) {
  constexpr std::size_t kFewestSurfels = 32;
  constexpr float kForPresent = 0.04F;  // A scene that holds a model often holds more of it.
  constexpr std::size_t kSlid = 2;
  const RegionScan scan(scene, region);
  if (scan.surfels.size() < kFewestSurfels)
    return {};
  const RangeImage& image = scene.levels[region.level];
  const auto glance = [&](const Hypothesis& one, float tolerance) {
    return glanceAt(image, one, 48, 2 * tolerance);
  };
  const std::vector<Hypothesis> pruned = prunePoses(
      scan.surfels,
      propose(stages, scan, fitting(stages.models, scene, scan.surfels, candidates.admitted),
              candidates.present, region.is_promising),
      {.noise = 2 * scan.noise + 0.25F * image.pixelWidth(scan.surfels.points[0].z()),
       .breadth = 0.3F,
       .rounds = 2,
       .plausibility = glance});

  std::vector<Hypothesis> ranked;
  const auto add = [&](Hypothesis one) {
    one.score += std::ranges::contains(candidates.present, one.model) ? kForPresent : 0;
    rank(one, ranked);
  };
  for (const Hypothesis& one : pruned)
    add(settled(scene, scan, one));
  for (const Hypothesis& one : ranked | std::views::take(kSlid) | std::ranges::to<std::vector>()) {
    if (const std::optional<Hypothesis> other = slid(scene, scan, one))
      add(*other);
  }
  return ranked;
}

}  // namespace shapeseek
