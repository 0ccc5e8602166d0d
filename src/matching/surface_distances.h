#pragma once

#include <shapeseek/common/matrix.h>
#include <shapeseek/geometry/surfels.h>

namespace shapeseek {

/** Row i holds the distances along the surface from surfel i, one of the first `count`, to every
 * surfel. A gap, as between the patches of a scan, is crossed at a cost. */
Matrix surfaceDistances(const Surfels& surface, std::size_t count);

}  // namespace shapeseek
