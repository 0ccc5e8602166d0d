#pragma once

#include "tracking/track.h"

namespace shapeseek {

// For each contest, the number of the track whose object it is, if any. No track gets two. That is
// the track which one of its entries continues, or else the nearest that was lost.
std::vector<std::optional<std::size_t>> associate(const std::vector<Contest>& contests,
                                                  const std::vector<Track>& tracks);

}  // namespace shapeseek
