#pragma once

#include <shapeseek/expansion/neighbour_graph.h>

namespace shapeseek {

/** For each model, where walks over the neighbour graph end: DiffusionExpansion's profiles. */
Links walkProfiles(const Links& neighbours, float continuation);

}  // namespace shapeseek
