#include <shapeseek/verification/reciprocal_verifier.h>

#include "verification/verdict_by_evidence.h"

namespace shapeseek {

Verdict ReciprocalVerifier::verify(const Query& query, const Scores& scores,
                                   const Gallery& gallery) const {
  return verdictByEvidence(scores, options_.shortlist, 1, [&](std::size_t result, std::size_t) {
    Query reverse = gallery.query(result);
    reverse.comparison.distance = query.comparison.distance;
    const Scores from_result = gallery.scores(reverse);
    std::size_t nearer = 0;
    for (std::size_t model = 0; model < scores.size(); ++model) {
      if (model != result && scores[model] != kExcluded && from_result[model] > scores[result])
        ++nearer;
    }
    return nearer < options_.neighbours ? 1 : 0;
  });
}

}  // namespace shapeseek
