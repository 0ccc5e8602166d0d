#pragma once

#include "decision/network.h"
#include "decision/sighting.h"

// A scene is decided in two steps. One network gives each sighting its log odds from its own
// measures. Those that live on the same pixels then compete, as the hypotheses of a cut-out do (see
// decision.h): a second network weighs their odds, their leads over each other, and their
// neighbours.
namespace shapeseek {

// Sightings with lower odds never come to anything.
inline constexpr float kLeastLogOdds = -5;

// Sightings that exclude each other.
struct Contest {
  std::vector<Sighting> entries;  // With their probabilities, the likeliest first.
  Matrix inputs;                  // A row for each.

  // The likeliest and its rivals.
  std::span<const Sighting> likely() const;

  // That any of those is right.
  float probability() const;
};

// Sets the sighting's log odds.
void judgeAlone(Sighting& sighting, const Network& network);

// The numbers of the judged sightings that may well be right, and that no likelier one excludes.
std::vector<std::size_t> likelyObjects(const std::vector<Sighting>& sightings);

// Judged sightings, as contests whose winners do not exclude each other.
std::vector<Contest> holdContests(const std::vector<Sighting>& sightings, const Network& network);

}  // namespace shapeseek
