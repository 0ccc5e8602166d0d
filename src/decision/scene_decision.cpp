#include "decision/scene_decision.h"

#include <shapeseek/common/statistics.h>

#include <algorithm>
#include <ranges>

#include "decision/color_meter.h"
#include "decision/decision.h"
#include "decision/scene_inputs.h"

namespace shapeseek {
namespace {

Contest contestOf(const std::vector<const Sighting*>& entries,
                  const std::vector<const Sighting*>& objects, const Network& network) {
  const Matrix inputs = inputsOf(entries, objects);
  const std::vector<float> probabilities = probabilitiesOf(network.logOdds(inputs));
  std::vector<Sighting> decided;
  for (const auto [entry, probability] : std::views::zip(entries, probabilities))
    decided.emplace_back(*entry).probability = probability;
  weighByColor(assessmentsOf(decided));
  const std::vector<std::size_t> order = largest(
      decided | std::views::transform(&Sighting::probability) | std::ranges::to<std::vector>(),
      decided.size());
  Contest contest{{}, inputs.select(order)};
  for (const std::size_t i : order)
    contest.entries.push_back(std::move(decided[i]));
  return contest;
}

}  // namespace

std::span<const Sighting> Contest::likely() const {
  return {entries.begin(), std::ranges::find_if(entries, [&](const Sighting& one) {
            return one.probability < kLeastRivalShare * entries[0].probability;
          })};
}

float Contest::probability() const {
  return std::ranges::fold_left(likely() | std::views::transform(&Sighting::probability), 0.F,
                                std::plus());
}

void judgeAlone(Sighting& sighting, const Network& network) {
  sighting.log_odds = network.logOdds(inputsOf(sighting))[0];
}

std::vector<std::size_t> likelyObjects(const std::vector<Sighting>& sightings) {
  constexpr float kLeast = -2.5F;
  const auto odds =
      sightings | std::views::transform(&Sighting::log_odds) | std::ranges::to<std::vector>();
  std::vector<std::size_t> objects;
  for (const std::size_t i : largest(odds, odds.size())) {
    if (odds[i] > kLeast && std::ranges::none_of(objects, [&](std::size_t other) {
          return areRivals(sightings[i], sightings[other]);
        }))
      objects.push_back(i);
  }
  return objects;
}

std::vector<Contest> holdContests(const std::vector<Sighting>& sightings, const Network& network) {
  constexpr std::size_t kMostEntries = 8;
  std::vector<const Sighting*> left;
  for (const Sighting& one : sightings) {
    if (one.log_odds > kLeastLogOdds)
      left.push_back(&one);
  }
  std::ranges::stable_sort(left, std::greater(), &Sighting::log_odds);
  const auto objects = likelyObjects(sightings) |
                       std::views::transform([&](std::size_t i) { return &sightings[i]; }) |
                       std::ranges::to<std::vector>();

  std::vector<Contest> contests;
  while (!left.empty()) {
    std::vector<const Sighting*> entries;
    for (const Sighting* one : left) {
      if ((entries.size() < kMostEntries || one->color_odds > 0) && areRivals(*one, *left[0]))
        entries.push_back(one);
    }
    const Sighting& winner = contests.emplace_back(contestOf(entries, objects, network)).entries[0];
    std::erase_if(left, [&](const Sighting* one) { return areRivals(*one, winner); });
  }
  return contests;
}

}  // namespace shapeseek
