#pragma once

#include <shapeseek/common/matrix.h>

#include "geometry/image_regions.h"
#include "registration/pose_sweep.h"
#include "registration/scene_view.h"

namespace shapeseek {

// A region of one level of a scene's view.
struct SceneRegion : ImageRegion {
  std::size_t level = 0;
  bool is_promising = true;  // Otherwise it is only searched for more of what has been found.
};

// Those that stand out, of the levels from `finest` on.
std::vector<SceneRegion> regionsOf(const SceneView& scene, std::size_t finest = 0);

// One row, from which a network tells whether the region is a good part of one object.
Matrix inputsOf(const SceneView& scene, const SceneRegion& region);

// A region as a scan that poses are proposed for. It is sampled at its own scale, and has its own
// noise. Its frame is the camera's.
struct RegionScan {
  RegionScan(const SceneView& scene, const SceneRegion& region);

  Surfels surfels;  // From coarse to fine. There may be none.
  float noise = 0;
  SweepProbes probes;
};

}  // namespace shapeseek
