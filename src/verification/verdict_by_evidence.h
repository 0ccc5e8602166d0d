#pragma once

#include <shapeseek/common/statistics.h>
#include <shapeseek/verification/verifier.h>

namespace shapeseek {

/** Orders a shortlist by evidence, and accepts what reaches the threshold. Of the others it rejects
 * only those in the last third: many that narrowly fail are of the query's kind. */
inline Verdict verdictByEvidence(const Ranking& shortlist, const std::vector<double>& evidence,
                                 double threshold) {
  Verdict verdict;
  for (const std::size_t i : largest(evidence, evidence.size())) {
    if (evidence[i] >= threshold)
      verdict.accepted.push_back(shortlist[i]);
    else if (3 * verdict.checked.size() >= 2 * shortlist.size())
      verdict.rejected.push_back(shortlist[i]);
    verdict.checked.push_back(shortlist[i]);
  }
  return verdict;
}

}  // namespace shapeseek
