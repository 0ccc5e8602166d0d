#pragma once

#include <shapeseek/registration/alignment.h>

namespace shapeseek {

// The poses that lay two surfels of a scan on two of a model which are as far apart and at the same
// angles, the most alike first. It needs no features, and so finds where a plain piece belongs.
// Both have the model's scale, and the model is in the order of coarseToFine().
std::vector<Alignment> congruentPairAlignments(const Surfels& pair, const Surfels& model,
                                               std::size_t count);

}  // namespace shapeseek
