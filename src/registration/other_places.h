#pragma once

#include <shapeseek/geometry/scan.h>

#include "registration/hypothesis.h"

namespace shapeseek {

// Whether the model's outside faces the other way than the scan's normals do.
bool facesAway(const Scan& scan, const Hypothesis& hypothesis);

// Searches all of a hypothesis's model for the few places at which the scan fits best. `off` are
// the scan's surfels that it leaves unexplained.
std::vector<Hypothesis> bestPlaces(const Scan& scan, const Hypothesis& hypothesis,
                                   const std::vector<std::uint32_t>& off);

}  // namespace shapeseek
