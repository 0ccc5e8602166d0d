#pragma once

#include <shapeseek/geometry/scan.h>

#include "geometry/plane.h"

namespace shapeseek {

// What an object seems to stand on, such as a turntable. It may as well be the object's own base.
struct Support {
  Eigen::Vector3d origin;  // Of the working coordinates of the next two.
  Plane plane;             // It faces the object.
  float clearance;         // What is higher is not part of it.
  float share;             // Of the scan's surfels.

  // Whether point i is part of it. The shape is in the coordinates of the scan's file.
  bool has(const Shape& shape, std::size_t i) const {
    const Eigen::Vector3d point = (shape.position(i) - origin) * shape.unit.value_or(1);
    return plane.signedDistance(point.cast<float>()) < clearance;
  }
};

// A large plane that has the rest of the scan on one side, and reaches out from under it.
std::optional<Support> findSupport(const Scan& scan);

// The shape that the scan was made of, without the support.
Shape withoutSupport(Shape shape, const Support& support);

}  // namespace shapeseek
