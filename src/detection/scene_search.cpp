#include "detection/scene_search.h"

#include <shapeseek/common/parallel.h>

#include <set>

#include "decision/scene_decision.h"
#include "detection/details.h"

namespace shapeseek {

std::vector<Sighting> ViewSearch::run() {
  constexpr std::size_t kRegionsPerRound = 8;
  if (view_.levels.empty() || deadline_.hasCome())
    return {};
  RegionQueue queue(view_, regionsOf(view_), networks_.regions, kFirstRegions);
  while (!searchNext(queue, kRegionsPerRound).empty()) {
  }
  lookAtDetails([](const Sighting&) { return true; });
  lookAtPrints();
  return std::move(sightings_);
}

std::vector<SceneRegion> ViewSearch::searchNext(RegionQueue& queue, std::size_t count) {
  constexpr float kSettled = 0.5F;  // From these log odds on, its pixels are not searched again.
  constexpr float kPresent = -1;    // From these on, its model is looked for everywhere.
  std::vector<const Sighting*> settled;
  std::set<std::size_t> present;
  for (const Sighting& one : sightings_) {
    if (one.log_odds > kSettled)
      settled.push_back(&one);
    if (one.log_odds > kPresent)
      present.insert(one.hypothesis.model);
  }
  std::vector<SceneRegion> regions = queue.next(settled, count);
  if (regions.empty() || deadline_.hasCome())
    return {};
  const std::vector<std::size_t> sought(std::from_range, present);
  std::vector<std::vector<Sighting>> found(regions.size());
  parallelFor(regions.size(), [&](std::size_t i) {
    if (!deadline_.hasCome())
      withThreads(1,
                  [&] { found[i] = search_.search(regions[i], {admitted_, sought}, sightings_); });
  });
  for (Sighting& one : found | std::views::join)
    add(std::move(one));
  return regions;
}

void ViewSearch::lookAtDetails(const std::function<bool(const Sighting&)>& is_chosen) {
  const std::vector<std::size_t> objects = likelyObjects(sightings_);
  std::vector<std::vector<Sighting>> turns(objects.size());
  parallelFor(objects.size(), [&](std::size_t i) {
    if (is_chosen(sightings_[objects[i]]) && !deadline_.hasCome())
      turns[i] = turnToDetails(search_, view_, models_, sightings_[objects[i]]);
  });
  for (Sighting& one : turns | std::views::join)
    add(std::move(one));
}

void ViewSearch::lookAtPrints() {
  if (view_.colored.points.empty())
    return;
  std::vector<std::optional<Sighting>> turns(sightings_.size());
  parallelFor(turns.size(), [&](std::size_t i) {
    if (sightings_[i].log_odds > kLeastLogOdds && !deadline_.hasCome())
      turns[i] = turnToPrint(search_, view_, models_, sightings_[i]);
  });
  for (std::optional<Sighting>& one : turns) {
    if (one)
      add(std::move(*one));
  }
}

}  // namespace shapeseek
