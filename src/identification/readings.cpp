#include "identification/readings.h"

#include <algorithm>

#include "decision/damage.h"
#include "decision/decision.h"
#include "registration/exact_alignment.h"

namespace shapeseek {
namespace {

std::optional<Scan> scanWithout(const Support& support, const Shape& shape) try {
  Scan scan = makeScan(withoutSupport(shape, support));
  scan.support_share = support.share;
  return scan;
} catch (const InputError&) {
  return std::nullopt;  // Too little stood on it.
}

}  // namespace

void Reading::alignExactly(const StoredModels& models) {
  VerifiedHypothesis& best = found.verified[0];
  const std::size_t model = best.hypothesis.model;
  Alignment& pose = best.hypothesis.model_from_scan;
  pose = alignDetails(scan, *models.solid(model), pose, [&] {
    return best.is_held_by_print ? std::vector<Alignment>() : *models.looseTurns(model);
  });
}

Matrix Reading::examine(const StoredModels& models) {
  const VerifiedHypothesis& best = found.verified[0];
  if (!isPrecise(scan, best))
    return damageInputs(scan, found.verified, nullptr);
  alignExactly(models);
  return damageInputs(scan, found.verified, models.solid(best.hypothesis.model).get());
}

std::vector<Reading> searchReadings(const Identifier::Stages& stages, const Shape& shape,
                                    const IdentifyOptions& options, const Deadline& deadline,
                                    const Network& network) {
  std::vector<Reading> readings;
  const auto search = [&](Scan scan, const std::optional<Support>& support) {
    CutOutResult found = searchCutOut(stages, scan, options, deadline, network);
    readings.push_back({std::move(scan), std::move(found), support});
  };
  const auto probability = [](const Reading& one) { return totalProbability(one.found.verified); };

  // A plane that a model explains is its own. Taken away, it would leave a hub to pass for a
  // sleeve.
  search(makeScan(shape), std::nullopt);
  if (probability(readings[0]) >= kMatchProbability || deadline.hasCome())
    return readings;
  if (const std::optional<Support> support = findSupport(readings[0].scan)) {
    if (std::optional<Scan> freed = scanWithout(*support, shape))
      search(std::move(*freed), support);
  }
  std::ranges::stable_sort(readings, std::greater(), probability);
  return readings;
}

}  // namespace shapeseek
