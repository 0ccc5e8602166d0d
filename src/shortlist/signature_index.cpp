#include <format>

#include <shapeseek/common/error.h>
#include <shapeseek/shortlist/signature_index.h>
#include "common/joined.h"

#include <algorithm>

namespace shapeseek {
namespace {

constexpr std::array<std::string_view, 4> kDistanceNames{"l1", "l2", "cosine", "kl"};

}  // namespace

Distance distanceNamed(std::string_view name) {
  const auto* found = std::find(kDistanceNames.begin(), kDistanceNames.end(), name);
  if (found == kDistanceNames.end()) {
    throw UsageError(std::format("there is no distance '{}'; choose one of {}", name,
                                 joined(kDistanceNames, ", ")));
  }
  return static_cast<Distance>(found - kDistanceNames.begin());
}

std::string_view nameOf(Distance distance) {
  return kDistanceNames.at(static_cast<std::size_t>(distance));
}

}  // namespace shapeseek
