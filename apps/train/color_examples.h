#pragma once

#include "catalogue.h"
#include "examples.h"

namespace shapeseek::train {

// Printed objects under many lights, each against its own print and as often against another. So
// the network's log odds are those of the colours alone.
std::vector<Example> colorExamples(const Catalogue& catalogue, std::size_t count,
                                   std::uint64_t seed);

}  // namespace shapeseek::train
