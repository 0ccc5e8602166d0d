#include <shapeseek/encoding/vocabulary.h>
#include <shapeseek/matching/feature_matching.h>

#include <algorithm>

namespace shapeseek {
namespace {

// The next position is looked for among so many of the nearest descriptors.
constexpr std::size_t kRatioCandidates = 8;

struct DistinctMatch {
  std::size_t first;
  std::size_t second;
  float ratio;
};

// Best first.
std::vector<DistinctMatch> distinctMatches(const Features& first, const Features& second,
                                           float most_ratio) {
  const std::size_t count = std::min(kRatioCandidates, second.positions.size());
  if (first.positions.empty() || count < 2)
    return {};
  const std::vector<std::uint32_t> nearest =
      Vocabulary(second.descriptors).nearest(first.descriptors, count);
  std::vector<DistinctMatch> matches;
  for (std::size_t f = 0; f < first.positions.size(); ++f) {
    const std::uint32_t* best = &nearest[f * count];
    const std::uint32_t* next = std::find_if(best + 1, best + count - 1, [&](std::uint32_t g) {
      return second.positions[g] != second.positions[*best];
    });
    const auto distance = [&](std::uint32_t g) {
      return (first.descriptors.eigen().row(Eigen::Index(f)) - second.descriptors.eigen().row(g))
          .norm();
    };
    if (distance(*best) < most_ratio * distance(*next))
      matches.push_back({f, *best, distance(*best) / distance(*next)});
  }
  std::stable_sort(matches.begin(), matches.end(),
                   [](const auto& a, const auto& b) { return a.ratio < b.ratio; });
  return matches;
}

}  // namespace

std::vector<PointPair> matchFeatures(const Features& first, const Features& second, float ratio) {
  std::vector<PointPair> pairs;
  for (const DistinctMatch& match : distinctMatches(first, second, ratio)) {
    const PointPair pair{first.positions[match.first], second.positions[match.second],
                         1 - match.ratio};
    if (std::none_of(pairs.begin(), pairs.end(), [&](const PointPair& taken) {
          return taken.first == pair.first || taken.second == pair.second;
        }))
      pairs.push_back(pair);
  }
  return pairs;
}

Features withFeaturesOf(const Features& own, const std::vector<Features>& relatives) {
  constexpr float kRatio = 0.8F;
  Features expanded = own;
  for (const Features& relative : relatives) {
    std::vector<std::size_t> rows;
    for (const DistinctMatch& match : distinctMatches(own, relative, kRatio)) {
      expanded.positions.push_back(own.positions[match.first]);
      rows.push_back(match.second);
    }
    expanded.descriptors.append(relative.descriptors.select(rows));
  }
  return expanded;
}

}  // namespace shapeseek
