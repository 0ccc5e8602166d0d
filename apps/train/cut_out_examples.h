#pragma once

#include "catalogue.h"
#include "decision/network.h"
#include "examples.h"

namespace shapeseek::train {

// What becomes of `count` cut-outs, each with its model stored and withheld, under `network`.
std::vector<Example> cutOutExamples(const Catalogue& catalogue, const Network& network,
                                    std::size_t count, std::uint64_t seed);

}  // namespace shapeseek::train
