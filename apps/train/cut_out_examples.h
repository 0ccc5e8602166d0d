#pragma once

#include "catalogue.h"
#include "decision/network.h"
#include "examples.h"

namespace shapeseek::train {

// What becomes of `count` cut-outs, each with its model stored and withheld, under `network`.
std::vector<Example> cutOutExamples(const Catalogue& catalogue, const Network& network,
                                    std::size_t count, std::uint64_t seed);

// Of `count` cut-outs and their near misses, those whose own model leads the search of
// cutOutNetwork(). The one row of each is "right" if the part differs from that model.
std::vector<Example> damageExamples(const Catalogue& catalogue, std::size_t count,
                                    std::uint64_t seed);

}  // namespace shapeseek::train
