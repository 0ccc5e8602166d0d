#include <shapeseek/common/parallel.h>
#include <shapeseek/verification/reciprocal_verifier.h>

#include "verification/verdict_by_evidence.h"

namespace shapeseek {

Verdict ReciprocalVerifier::verify(const Query& query, const Scores& scores,
                                   const Gallery& gallery) const {
  const Ranking shortlist = bestModels(scores, options_.shortlist);
  std::vector<double> evidence(shortlist.size());
  parallelFor(shortlist.size(), [&](std::size_t i) {
    const std::size_t result = shortlist[i];
    Query reverse = gallery.query(result);
    reverse.comparison.distance = query.comparison.distance;
    const Scores from_result = gallery.scores(reverse);
    std::size_t nearer = 0;
    for (std::size_t model = 0; model < scores.size(); ++model) {
      if (model != result && scores[model] != kExcluded && from_result[model] > scores[result])
        ++nearer;
    }
    evidence[i] = nearer < options_.neighbours ? 1 : 0;
  });
  return verdictByEvidence(shortlist, evidence, 1);
}

}  // namespace shapeseek
