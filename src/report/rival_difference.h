#pragma once

#include "report/pictures.h"

namespace shapeseek::html {

// Where two posed models are not alike, and so where a further scan would tell them apart.
struct RivalDifference {
  Shape points;          // On either, and farther than the tolerance from the other. Perhaps none.
  Eigen::Vector3f side;  // The direction from which most of them are seen.
};

RivalDifference differenceBetween(const Shape& one, const Shape& other, double tolerance);

// Such as "from behind and above", for someone who sees the scan in this attitude.
std::string sideInWords(const Eigen::Vector3f& side, const Attitude& attitude);

}  // namespace shapeseek::html
