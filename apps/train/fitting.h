#pragma once

#include "decision/network.h"
#include "examples.h"

namespace shapeseek::train {

struct FitOptions {
  std::size_t width = 32;  // Of the first layer. The second has half.
  std::size_t epochs = 24;
  std::size_t batch = 64;  // Examples.
  // In deviations. No real sensor is quite like a simulated one, so no input is trusted finely.
  float input_noise = 0.2F;
};

// The network under which the right answers of the examples that are not held out are likeliest.
Network fit(const std::vector<Example>& examples, const FitOptions& options, std::uint64_t seed);

// One line on how it does on those that are.
std::string heldOutFigures(const Network& network, const std::vector<Example>& examples);

}  // namespace shapeseek::train
