#include <shapeseek/common/parallel.h>
#include <shapeseek/verification/layout_verifier.h>

#include "verification/verdict_by_evidence.h"

namespace shapeseek {
namespace {

// By Layout. Each admits about a fifth of a shortlist of 30 on the Princeton benchmark. Lower
// values let wrong shapes into the expansion; higher ones leave it nothing to add.
constexpr std::array<double, 3> kLayoutThresholds{0.1, 0.2, 0.55};

}  // namespace

Verdict LayoutVerifier::verify(const Query& query, const Scores& scores,
                               const Gallery& gallery) const {
  const Ranking shortlist = bestModels(scores, options_.shortlist);
  const Features features = gallery.featuresOf(query);
  const WeakShapeModel model(options_.layout);
  std::vector<double> evidence(shortlist.size());
  parallelFor(shortlist.size(), [&](std::size_t i) {
    evidence[i] = model.agreement(features, gallery.features(shortlist[i])) / std::sqrt(i + 1);
  });
  const double usual = kLayoutThresholds.at(static_cast<std::size_t>(options_.layout));
  return verdictByEvidence(shortlist, evidence, options_.threshold.value_or(usual));
}

}  // namespace shapeseek
