#include "registration/other_places.h"

#include <shapeseek/common/statistics.h>

#include <algorithm>
#include <ranges>

#include "registration/congruent_pairs.h"
#include "registration/principal_box.h"
#include "registration/refinement.h"

namespace shapeseek {
namespace {

constexpr std::size_t kTellingSurfels = 128;

// For each surfel, one over the number of those that face about its way.
std::vector<float> normalRarities(const Surfels& surfels) {
  return surfels.normals | std::views::transform([&](const Eigen::Vector3f& normal) {
           return 1.F / static_cast<float>(std::ranges::count_if(
                            surfels.normals, [&](const auto& n) { return n.dot(normal) > 0.85F; }));
         }) |
         std::ranges::to<std::vector>();
}

// A scan's plain bulk fits many places. So an even sample is mixed with the surfels that face a
// rare way (Rusinkiewicz and Levoy's normal-space sampling), and with those that are unexplained.
Surfels tellingSurfels(const Surfels& scan, const std::vector<float>& rarities,
                       const std::vector<std::uint32_t>& off) {
  constexpr std::uint32_t kPeriod = 6;
  const std::vector<std::size_t> rare = largest(rarities, kTellingSurfels / kPeriod + 1);
  std::vector<std::uint32_t> chosen;
  for (std::uint32_t i = 0; i < std::min(kTellingSurfels, scan.size()); ++i) {
    if (i % kPeriod == 1 && i / kPeriod < off.size())
      chosen.push_back(off[i / kPeriod]);
    else
      chosen.push_back(i % kPeriod == 4 ? rare[i / kPeriod] : i);
  }
  Surfels telling = scan.subset(chosen);
  telling.area = scan.area;
  return telling;
}

// Pairs of surfels that are far from each other and from earlier ones, face rare ways, and have
// trustworthy normals.
std::vector<Surfels> tellingPairs(const Scan& scan, const Surfels& surfels,
                                  const std::vector<float>& rarities, std::size_t count) {
  std::vector<float> merits(rarities.size());
  for (std::size_t i = 0; i < merits.size(); ++i)
    merits[i] = std::pow(rarities[i], 0.25F) * (scan.is_interior[i] ? 1 : 0.4F);
  const Eigen::Vector3f centre = surfels.centre();
  const auto take_far_from = [&](const Eigen::Vector3f& place) {
    const auto taken = static_cast<std::uint32_t>(std::ranges::max(
        std::views::iota(0UZ, merits.size()), {},
        [&](std::size_t i) { return merits[i] * (surfels.points[i] - place).norm(); }));
    for (std::size_t i = 0; i < merits.size(); ++i)
      merits[i] *= std::min((surfels.points[i] - surfels.points[taken]).norm() / scan.size, 1.F);
    return taken;
  };
  std::vector<Surfels> pairs;
  while (pairs.size() < count) {
    const std::uint32_t first = take_far_from(centre);
    pairs.push_back(surfels.subset({first, take_far_from(surfels.points[first])}));
  }
  return pairs;
}

}  // namespace

bool facesAway(const Scan& scan, const Hypothesis& hypothesis) {
  const Surfels moved = hypothesis.model_from_scan.apply(scan.surfels, 64);
  float facing = 0;
  for (const auto& [normal, nearest] : std::views::zip(
           moved.normals, hypothesis.surface->nearest(moved, SurfelList::kMostSurfels, 0)))
    facing += normal.dot(hypothesis.surface->surfels().normals[nearest]);
  return facing < 0;
}

std::vector<Hypothesis> bestPlaces(const Scan& scan, const Hypothesis& hypothesis,
                                   const std::vector<std::uint32_t>& off) {
  constexpr std::size_t kPairs = 3;  // Any one may have a wrong normal.
  constexpr std::size_t kPosesPerPair = 120;
  constexpr float kBreadth = 0.3F;
  const Surfels surfels = scan.is_side_guessed && facesAway(scan, hypothesis)
                              ? scan.turnedOver().surfels
                              : scan.surfels;
  const Surfels& model = hypothesis.surface->surfels();
  const std::vector<float> rarities = normalRarities(surfels.first(2 * kTellingSurfels));
  const Alignment scaling{.scale = hypothesis.model_from_scan.scale};

  std::vector<Alignment> poses =
      flippedPoses(hypothesis.model_from_scan, PrincipalBox(surfels), PrincipalBox(model));
  for (const Surfels& pair : tellingPairs(scan, surfels, rarities, kPairs)) {
    for (const Alignment& pose :
         congruentPairAlignments(scaling.apply(pair, 2), model, kPosesPerPair))
      poses.push_back(pose * scaling);
  }
  std::vector<Hypothesis> hypotheses(poses.size(), hypothesis);
  for (auto [one, pose] : std::views::zip(hypotheses, poses))
    one.model_from_scan = pose;
  return prunePoses(tellingSurfels(surfels, rarities, off), std::move(hypotheses),
                    {.noise = scan.scatter, .breadth = kBreadth});
}

}  // namespace shapeseek
