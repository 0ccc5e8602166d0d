#include "tracking/searched_places.h"

#include <algorithm>

#include "registration/model_view.h"

namespace shapeseek {

void SearchedPlaces::advance(const Alignment& view_from_last) {
  constexpr int kLongestRest = 45;  // In frames.
  for (Place& place : places_) {
    place.centre = view_from_last * place.centre;
    ++place.age;
  }
  std::erase_if(places_, [](const Place& place) { return place.age > kLongestRest; });
}

bool SearchedPlaces::contains(const SceneView& view, const SceneRegion& region) const {
  constexpr float kAlike = 0.35F;  // In spreads.
  const Place own = placeOf(view, region);
  return std::ranges::any_of(places_, [&](const Place& other) {
    return (own.centre - other.centre).norm() + std::abs(own.spread - other.spread) <
           kAlike * own.spread;
  });
}

SearchedPlaces::Place SearchedPlaces::placeOf(const SceneView& view, const SceneRegion& region) {
  Surfels some;
  for (const std::size_t i : spreadIndices(region.pixels.size(), 96))
    some.points.push_back(view.levels[region.level].point(region.pixels[i]));
  return {some.centre(), some.spread()};
}

}  // namespace shapeseek
