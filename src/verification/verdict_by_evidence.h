#pragma once

#include <shapeseek/common/parallel.h>
#include <shapeseek/common/statistics.h>
#include <shapeseek/verification/verifier.h>

namespace shapeseek {

/** Orders the first `shortlist` results by evidence(model, rank from 1), and accepts those that
 * reach the threshold.
 *
 * Many of those that fail are still of the query's kind, and would harm as negatives. So a few
 * results from well down the ranking are checked too, and only they can be rejected. */
inline Verdict verdictByEvidence(const Scores& scores, std::size_t shortlist, double threshold,
                                 const std::function<double(std::size_t, std::size_t)>& evidence) {
  constexpr std::size_t kFarResults = 5;
  constexpr std::size_t kFarthestInShortlists = 16;
  const Ranking ranking = bestModels(scores, kFarthestInShortlists * shortlist);
  const std::size_t near = std::min(shortlist, ranking.size());
  const std::size_t far = std::min(kFarResults, ranking.size() - near);
  const auto place = [&](std::size_t i) {
    return i < near ? i : near - 1 + (i - near + 1) * (ranking.size() - near) / far;
  };
  std::vector<double> found(near + far);
  parallelFor(found.size(),
              [&](std::size_t i) { found[i] = evidence(ranking[place(i)], place(i) + 1); });

  Verdict verdict;
  for (const std::size_t i : largest(found, found.size())) {
    if (i < near)
      verdict.checked.push_back(ranking[i]);
    if (i < near && found[i] >= threshold)
      verdict.accepted.push_back(ranking[i]);
    if (i >= near && found[i] < threshold)
      verdict.rejected.push_back(ranking[place(i)]);
  }
  return verdict;
}

}  // namespace shapeseek
