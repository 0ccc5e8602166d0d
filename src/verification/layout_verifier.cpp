#include <shapeseek/verification/layout_verifier.h>

#include "verification/verdict_by_evidence.h"

namespace shapeseek {
namespace {

// By Layout. Each admits about a quarter of a shortlist on the Princeton benchmark. Lower values
// let wrong shapes into the expansion; higher ones leave it nothing to add.
constexpr std::array<double, 3> kLayoutThresholds{0.11, 0.2, 0.6};

}  // namespace

Verdict LayoutVerifier::verify(const Query& query, const Scores& scores,
                               const Gallery& gallery) const {
  const Features features = gallery.featuresOf(query);
  const WeakShapeModel weak_model(options_.layout);
  const double usual = kLayoutThresholds.at(static_cast<std::size_t>(options_.layout));
  return verdictByEvidence(scores, options_.shortlist, options_.threshold.value_or(usual),
                           [&](std::size_t model, std::size_t rank) {
                             return weak_model.agreement(features, gallery.features(model)) /
                                    std::sqrt(rank);
                           });
}

}  // namespace shapeseek
