#pragma once

#include "geometry/signed_surface.h"

namespace shapeseek::html {

// A model in a scan's coordinates, to take signed distances from.
class PosedSolid {
 public:
  explicit PosedSolid(Shape model);

  // Its outer surface, about the origin of `surface().shape`.
  const Surface& surface() const { return surface_; }

  float distanceOf(const Eigen::Vector3d& point) const {
    return solid_.footOf((point - surface_.shape->origin).cast<float>()).distance;
  }

  std::vector<float> distancesOf(const Shape& shape) const;

 private:
  Surface surface_;
  SignedSurface solid_;
};

}  // namespace shapeseek::html
