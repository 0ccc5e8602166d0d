#pragma once

#include "examples.h"

namespace shapeseek::train {

// The network under which the right answers of the examples that are not held out are likeliest.
Network fit(const std::vector<Example>& examples, std::uint64_t seed);

// One line on how it does on those that are.
std::string heldOutFigures(const Network& network, const std::vector<Example>& examples);

}  // namespace shapeseek::train
