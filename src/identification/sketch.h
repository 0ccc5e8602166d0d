#pragma once

#include <shapeseek/geometry/surfel_list.h>
#include <shapeseek/registration/consensus.h>

#include "identification/multiscale.h"
#include "registration/principal_box.h"

namespace shapeseek::multiscale {

// A direction as a point of an octahedron whose lower half is folded out: good to one degree.
using PackedDirection = std::array<std::int8_t, 2>;

// What is stored of a model for aligning it without its geometry: an even sample of its outer
// surface, and the features at the first points of that sample.
class Sketch {
 public:
  static Records pack(const Surfels& model, const std::vector<Level>& levels);

  static constexpr std::size_t kSurfels = 2048;
  static constexpr std::size_t kCoarseSurfels = 1024;  // Still has all keypoints.

  // Unpacks so many points of the surface.
  Sketch(const Collection& models, std::size_t model, std::size_t points = kSurfels);

  const SurfelList& surface() const { return surface_; }
  const PrincipalBox& box() const { return box_; }

  // The likeliest matches of the scan's features, as if each were `lift` levels higher. The scan's
  // points are multiplied by `scale`.
  std::vector<PlaceMatch> match(const Surfels& scan, const std::vector<Level>& levels, int lift,
                                float scale) const;

 private:
  struct Features {
    std::vector<PackedDirection> axes;
    CodeTable codes;
  };

  SurfelList surface_;
  PrincipalBox box_;
  std::map<int, Features> levels_;
};

}  // namespace shapeseek::multiscale
