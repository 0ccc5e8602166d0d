#include "tracking/association.h"

#include <algorithm>
#include <ranges>

namespace shapeseek {

std::vector<std::optional<std::size_t>> associate(const std::vector<Contest>& contests,
                                                  const std::vector<Track>& tracks) {
  constexpr float kLeastShare =
      0.02F;  // Of the winner's probability. With less, it has been replaced.
  constexpr float kFarthest = 0.7F;  // In diameters. Packed copies lie about 1 apart.
  struct Claim {
    bool is_unfollowed, is_unlisted;
    float distance;
    std::size_t contest, track;

    auto operator<=>(const Claim&) const = default;
  };
  std::vector<Claim> claims;
  for (std::size_t i = 0; i < contests.size(); ++i) {
    const Sighting& winner = contests[i].entries[0];
    for (const Sighting& one : contests[i].entries) {
      if (one.follows && one.probability > kLeastShare * winner.probability) {
        const Track& track = tracks[one.follows->first];
        claims.push_back(
            {false, !track.id, track.distanceTo(one.hypothesis), i, one.follows->first});
      }
    }
    for (std::size_t k = 0; k < tracks.size(); ++k) {
      if (const float distance = tracks[k].distanceTo(winner.hypothesis); distance < kFarthest)
        claims.push_back({true, !tracks[k].id, distance, i, k});
    }
  }
  std::ranges::sort(claims, std::less());
  std::vector<std::optional<std::size_t>> owners(contests.size());
  std::vector<bool> is_taken(tracks.size());
  for (const Claim& claim : claims) {
    if (!owners[claim.contest] && !is_taken[claim.track]) {
      owners[claim.contest] = claim.track;
      is_taken[claim.track] = true;
    }
  }
  return owners;
}

}  // namespace shapeseek
