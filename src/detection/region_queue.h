#pragma once

#include <list>

#include "decision/network.h"
#include "decision/sighting.h"
#include "detection/scene_region.h"

namespace shapeseek {

// The regions of a view in the order in which they are searched, the most promising first. Whether
// one is searched depends on what has been tried and found at its own place.
class RegionQueue {
 public:
  // The network gives each region its odds of being a good part of an object. The `first` that
  // are handed out count as promising whatever it says.
  RegionQueue(const SceneView& scene, std::vector<SceneRegion> regions, const Network& network,
              std::size_t first);

  // Up to `count` regions that hardly overlap, without the pixels that the objects claim. None
  // when all have been tried.
  std::vector<SceneRegion> next(std::span<const Sighting* const> objects, std::size_t count);

 private:
  static constexpr std::size_t kMostVisits = 4;  // Of one place. More find more, in more time.

  // The numbers of the regions that were searched at a place, from 1 on.
  using Visits = std::array<std::uint32_t, kMostVisits>;

  enum class Turn : std::uint8_t { kNow, kLater, kNever };

  Visits& visitsAt(const Pixel& pixel, std::size_t level);
  Turn turnOf(const SceneRegion& region, std::size_t first_of_round);
  void visit(const SceneRegion& region);

  std::list<SceneRegion> waiting_;
  std::size_t first_;
  int row_;  // Of the visits, which are kept at the second level.
  std::vector<Visits> visits_;
  std::vector<float> areas_{0};  // Of the searched regions, in pixels of the finest level.
};

}  // namespace shapeseek
