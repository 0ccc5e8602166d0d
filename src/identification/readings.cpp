#include "identification/readings.h"

#include <algorithm>

#include "decision/damage.h"
#include "decision/decision.h"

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

Matrix Reading::damageInputs(const StoredModels& models) const {
  const VerifiedHypothesis& best = found.verified[0];
  const std::shared_ptr<const Solid> solid =
      isPrecise(best) ? models.solid(best.hypothesis.model) : nullptr;
  return shapeseek::damageInputs(scan, found.verified, solid.get());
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

  // A plane that a model explains is its own. Taken away, it would leave a hub to pass for a sleeve.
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
