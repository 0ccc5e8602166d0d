#pragma once

#include "identification/readings.h"

namespace shapeseek {

// The `count` models that come nearest to a scan after alignment, the nearest first. They are
// sought among those that its search has verified, those with most votes, and those of its size.
std::vector<Substitute> findSubstitutes(const Identifier::Stages& stages, const Reading& reading,
                                        std::size_t count, const Deadline& deadline);

}  // namespace shapeseek
