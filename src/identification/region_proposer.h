#pragma once

#include <shapeseek/geometry/scene_surface.h>
#include <shapeseek/geometry/segmentation.h>

namespace shapeseek {

// Suggests where in a scene an object may be, never the same place twice.
class RegionProposer {
 public:
  // The scene must outlive it. Objects have at most the given diameter, and usually show the given
  // area.
  RegionProposer(const SceneSurface& scene, float largest, float usual_area);

  // Up to `count` regions of the surfels that no object has claimed, the likeliest first.
  std::vector<Region> next(const Marks& is_unclaimed, std::size_t count);

 private:
  bool isNew(const Region& region) const;
  float promise(const Region& region) const;
  void take(Region region, std::vector<Region>& regions);
  void addPatches(const Marks& is_unclaimed, std::size_t count, std::vector<Region>& regions);

  const SceneSurface& scene_;
  float largest_;
  std::size_t usual_size_;
  SurfelGraph graph_;
  std::vector<float> concavities_;
  std::vector<Region> proposed_;
  std::vector<int> times_proposed_;  // For each surfel.
};

}  // namespace shapeseek
