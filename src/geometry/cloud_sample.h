#pragma once

#include <shapeseek/geometry/normals.h>

namespace shapeseek {

// Spread points are chosen among this many times as many. More give a more even sample.
constexpr std::size_t kCandidatesPerPoint = 4;
// The least distance between points so chosen, in spacings.
constexpr float kDistancePerSpacing = 0.7F;

// Evenly spread places on one object's cloud, each with its plane.
struct CloudSample {
  Points measured;       // What the planes were fitted to: the cloud, thinned, without far clumps.
  float resolution = 0;  // The spacing of those.
  PlaneSample places;    // None if the points form no surface.
  float spacing = 0;     // Of the places.
  float reach = 0;       // Of their planes.
};

// About `count` places; a sparse cloud gives fewer.
CloudSample sampleCloud(const Points& cloud, std::size_t count, Random& random);

// Throws InputError if so few places cannot be described.
void checkEnoughSurface(std::size_t places);

}  // namespace shapeseek
