#include "detection/scene_search.h"

#include <shapeseek/common/parallel.h>

#include <set>

#include "decision/scene_decision.h"
#include "detection/details.h"
#include "detection/region_queue.h"

namespace shapeseek {

namespace {

void searchRegions(const RegionSearch& search, const StoredModels& models,
                   const std::vector<bool>& admitted, const Deadline& deadline, RegionQueue& queue,
                   std::vector<Sighting>& sightings) {
  constexpr std::size_t kRegionsPerRound = 8;
  constexpr float kSettled = 0.5F;  // From these log odds on, its pixels are not searched again.
  constexpr float kPresent = -1;    // From these on, its model is looked for everywhere.
  while (true) {
    std::vector<const Sighting*> settled;
    std::set<std::size_t> present;
    for (const Sighting& one : sightings) {
      if (one.log_odds > kSettled)
        settled.push_back(&one);
      if (one.log_odds > kPresent)
        present.insert(one.hypothesis.model);
    }
    const std::vector<SceneRegion> regions = queue.next(settled, kRegionsPerRound);
    if (regions.empty() || deadline.hasCome())
      return;
    const std::vector<std::size_t> sought(std::from_range, present);
    std::vector<std::vector<Sighting>> found(regions.size());
    parallelFor(regions.size(), [&](std::size_t i) {
      if (!deadline.hasCome())
        withThreads(1,
                    [&] { found[i] = search.search(regions[i], {admitted, sought}, sightings); });
    });
    for (Sighting& one : found | std::views::join)
      addSighting(std::move(one), models, sightings);
  }
}

}  // namespace

std::vector<Sighting> searchView(const Identifier::Stages& stages, const SceneView& view,
                                 const std::vector<bool>& admitted, const SceneNetworks& networks,
                                 const Deadline& deadline) {
  std::vector<Sighting> sightings;
  if (view.levels.empty() || deadline.hasCome())
    return sightings;
  const RegionSearch search(stages, view, networks.sightings);
  RegionQueue queue(view, networks.regions);
  searchRegions(search, stages.models, admitted, deadline, queue, sightings);

  const std::vector<std::size_t> objects = likelyObjects(sightings);
  std::vector<std::vector<Sighting>> turns(objects.size());
  parallelFor(objects.size(), [&](std::size_t i) {
    if (!deadline.hasCome())
      turns[i] = turnToDetails(search, view, stages.models, sightings[objects[i]]);
  });
  for (Sighting& one : turns | std::views::join)
    addSighting(std::move(one), stages.models, sightings);
  return sightings;
}

}  // namespace shapeseek
