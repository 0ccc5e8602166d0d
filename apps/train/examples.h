#pragma once

#include "catalogue.h"
#include "decision/network.h"

namespace shapeseek::train {

// The hypotheses that the cascade itself came to for one object.
struct Example {
  Matrix inputs;               // A row for each.
  std::vector<bool> is_right;  // None is, if the object is unknown or was not found.
  bool is_held_out = false;    // From fitting, to measure it by.
};

// What becomes of `count` cut-outs, each with its model stored and withheld, under `network`.
std::vector<Example> cutOutExamples(const Catalogue& catalogue, const Network& network,
                                    std::size_t count, std::uint64_t seed);

// What becomes of the regions of `count` scenes, in which some objects are unknown.
std::vector<Example> sceneExamples(const Catalogue& catalogue, const Network& network,
                                   std::size_t count, std::uint64_t seed);

}  // namespace shapeseek::train
