#pragma once

#include "detection/scene_region.h"

namespace shapeseek {

// Remembers where a stream was searched lately, so that each frame's time goes to what is new.
class SearchedPlaces {
 public:
  // For a new view. Places are forgotten after a while, and so get another turn.
  void advance(const Alignment& view_from_last);

  void add(const SceneView& view, const SceneRegion& region) {
    places_.push_back(placeOf(view, region));
  }

  // Whether a region of about this size and place was searched.
  bool contains(const SceneView& view, const SceneRegion& region) const;

 private:
  struct Place {
    Eigen::Vector3f centre;
    float spread;
    int age = 0;
  };

  static Place placeOf(const SceneView& view, const SceneRegion& region);

  std::vector<Place> places_;
};

}  // namespace shapeseek
