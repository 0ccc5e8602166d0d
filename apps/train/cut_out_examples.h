#pragma once

#include "catalogue.h"
#include "decision/network.h"
#include "examples.h"

namespace shapeseek::train {

struct CutOutExamples {
  std::vector<Example> identities;
  // Of the scans whose likeliest hypothesis is right. Its one row is "right" if the part is
  // damaged.
  std::vector<Example> damages;
};

// From `count` scans, most of which are also asked with their own model left out. `network` leads
// the search.
CutOutExamples cutOutExamples(const Catalogue& catalogue, const Network& network, std::size_t count,
                              std::uint64_t seed);

}  // namespace shapeseek::train
