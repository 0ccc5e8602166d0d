#pragma once

#include <shapeseek/identification/detection.h>

namespace shapeseek {

// Why an answer is no match, and what to try, in one sentence. It needs all of the results.
std::string reasonOf(const Identification& answer, double min_probability);

// The same for a scene in which nothing was found. `nearest` is the likeliest object, if any.
std::string reasonOf(const Detections& answer, const std::optional<Recognition>& nearest,
                     double min_probability);

}  // namespace shapeseek
