#pragma once

#include <shapeseek/geometry/scene_surface.h>

namespace shapeseek {

// Suggests where in a scene an object may be, never the same place twice.
class RegionProposer {
 public:
  // The scene must outlive it. Objects have at most the given diameter, and usually show the given
  // area.
  RegionProposer(const SceneSurface& scene, float largest, float usual_area);

  // Up to `count` regions of the surfels that no object has claimed, the likeliest first.
  std::vector<Region> next(const std::vector<bool>& is_unclaimed, std::size_t count);

 private:
  bool isNew(const Region& region) const;
  float promise(const Region& region) const;
  void take(Region region, std::vector<Region>& regions);
  void addPatches(const std::vector<bool>& is_unclaimed, std::size_t count,
                  std::vector<Region>& regions);

  const SceneSurface& scene_;
  float largest_;
  std::size_t usual_size_;
  SurfelGraph graph_;
  std::vector<std::vector<bool>> is_smooth_;  // Outside creases, by a stricter and a laxer rule.
  std::vector<Region> proposed_;
  std::vector<int> times_proposed_;  // For each surfel.
};

}  // namespace shapeseek
