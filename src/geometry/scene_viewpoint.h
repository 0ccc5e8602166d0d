#pragma once

#include <shapeseek/geometry/viewpoint.h>

namespace shapeseek {

// Where the sensor of a scene stood: one place if the points' order or lattice tells it, or else
// the places from which they look most like a single view, the likelier first. Of several views it
// finds one. `claims` are what the file says or suggests, and are tested like any other place.
std::vector<Viewpoint> sceneViewpoints(const Points& points, const Points& claims);

// The stated sensor and the file's origin, in the frame of a cloud's points times its unit.
Points claimedViewpoints(const Shape& cloud);

// The pose of a cloud's sensor in its file's coordinates, with z along the line of sight. What the
// file states or implies holds, unless the points say otherwise.
Pose findSensor(const Shape& cloud);

}  // namespace shapeseek
