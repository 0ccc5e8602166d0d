#pragma once

#include <shapeseek/identification/identification.h>

namespace shapeseek {

inline constexpr const char* kCutShort = "The search was ended early: allow it more time.";

// Why an answer is no match, and what to try, in one sentence. It needs all of the results.
std::string reasonOf(const Identification& answer, double min_probability);

}  // namespace shapeseek
