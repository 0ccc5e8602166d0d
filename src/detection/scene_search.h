#pragma once

#include "detection/region_queue.h"
#include "detection/region_search.h"

namespace shapeseek {

// Gathers all that a view may show, judged alone, with each place of a model once.
class ViewSearch {
 public:
  // So many of a whole view's regions are searched for every model. More find more, in more time.
  static constexpr std::size_t kFirstRegions = 24;

  // All must outlive it.
  ViewSearch(const Identifier::Stages& stages, const SceneView& view,
             const std::vector<bool>& admitted, const SceneNetworks& networks,
             const Deadline& deadline)
      : search_(stages, view, networks.sightings),
        models_(stages.models),
        view_(view),
        admitted_(admitted),
        networks_(networks),
        deadline_(deadline) {}

  // The whole search: all regions, then details and prints.
  std::vector<Sighting> run();

  // Searches up to `count` of the queue's regions side by side, and returns those.
  std::vector<SceneRegion> searchNext(RegionQueue& queue, std::size_t count);

  // Each lets what it names choose among the symmetries of a model: of the likely objects that are
  // `chosen`, or of all that may come to anything.
  void lookAtDetails(const std::function<bool(const Sighting&)>& is_chosen);
  void lookAtPrints();

  void add(Sighting sighting) { addSighting(std::move(sighting), models_, sightings_); }

  const RegionSearch& steps() const { return search_; }
  const std::vector<Sighting>& sightings() const { return sightings_; }

 private:
  RegionSearch search_;
  const StoredModels& models_;
  const SceneView& view_;
  const std::vector<bool>& admitted_;
  const SceneNetworks& networks_;
  const Deadline& deadline_;
  std::vector<Sighting> sightings_;
};

}  // namespace shapeseek
