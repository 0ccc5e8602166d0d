#pragma once

#include "decision/network.h"
#include "decision/sighting.h"
#include "detection/region_poses.h"

namespace shapeseek {

// Proposes, refines, measures and judges what a region may belong to. Threads may share it.
class RegionSearch {
 public:
  // All must outlive it.
  RegionSearch(const Identifier::Stages& stages, const SceneView& scene, const Network& network)
      : stages_(stages), scene_(scene), network_(network) {}

  // The sightings that are `known` do not come back.
  std::vector<Sighting> search(const SceneRegion& region, const Candidates& candidates,
                               std::span<const Sighting> known) const;

  // The last three steps, from a rough pose.
  std::optional<Sighting> verify(Hypothesis hypothesis) const;

  // The same from a pose that may be off by a good part of the model's size.
  std::optional<Sighting> verifyFromAfar(Hypothesis hypothesis) const;

  // The last two, of a pose as it is.
  std::optional<Sighting> judge(const Hypothesis& hypothesis) const;

 private:
  void addSiblings(const std::vector<Hypothesis>& poses, std::vector<Sighting>& sightings) const;

  const Identifier::Stages& stages_;
  const SceneView& scene_;
  const Network& network_;
};

// Adds a sighting. Of two with one model in the same place, the likelier stays, or
// the first if it continues a track.
void addSighting(Sighting sighting, const StoredModels& models, std::vector<Sighting>& sightings);

}  // namespace shapeseek
