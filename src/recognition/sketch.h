#pragma once

#include <shapeseek/geometry/surfel_list.h>
#include <shapeseek/verification/consensus.h>

#include "recognition/ladder.h"

namespace shapeseek::ladder {

// What is stored of a model for aligning it without its geometry: an even sample of its outer
// surface, and the features at the first points of that sample.
class Sketch {
 public:
  static Records pack(const Sample& model, const std::vector<Level>& levels);

  Sketch(const Collection& models, std::size_t model);

  const SurfelList& outline() const { return outline_; }

  // The likeliest matches of the scan's features, as if each were `lift` levels higher. The scan's
  // points are multiplied by `scale`.
  std::vector<PlaceMatch> match(const Surfels& scan, const std::vector<Level>& levels, int lift,
                                float scale) const;

 private:
  struct Features {
    Points axes;
    CodeTable codes;
  };

  SurfelList outline_;
  std::map<int, Features> levels_;
};

}  // namespace shapeseek::ladder
