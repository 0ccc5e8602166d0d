#include "identification/hypothesis_verification.h"

#include <shapeseek/common/parallel.h>

#include <algorithm>

#include "registration/refinement.h"
#include "registration/rival_poses.h"

namespace shapeseek {

void HypothesisVerification::add(const std::vector<Hypothesis>& hypotheses) {
  std::vector<std::optional<VerifiedHypothesis>> measured(hypotheses.size());
  parallelFor(hypotheses.size(), [&](std::size_t i) {
    if ((i > 0 || !verified_.empty()) && deadline_.hasCome())
      return;
    Hypothesis refined = hypotheses[i];
    const std::shared_ptr<const DenseModel> model = models_.dense(refined.model);
    refined.model_from_scan = refinePose(scan_, *model, refined.model_from_scan, free_scale_);
    measured[i] = meter_.measure(refined, *model);
  });
  for (std::optional<VerifiedHypothesis>& one : measured) {
    if (one)
      verified_.push_back(std::move(*one));
  }
  dropRepeats();
  decide(verified_, network_);
}

void HypothesisVerification::dropRepeats() {
  rankByFit(verified_);
  std::vector<VerifiedHypothesis> distinct;
  for (VerifiedHypothesis& one : verified_) {
    const Hypothesis& placed = one.hypothesis;
    if (std::ranges::none_of(distinct, [&](const VerifiedHypothesis& better) {
          return better.hypothesis.model == placed.model &&
                 isSamePlace(better.hypothesis, placed.model_from_scan,
                             *models_.dense(placed.model), better.tolerance);
        }))
      distinct.push_back(std::move(one));
  }
  verified_ = std::move(distinct);
}

std::vector<Hypothesis> HypothesisVerification::rivalPosesOfBest() const {
  // Below both, no other pose of the model comes near to being the answer.
  constexpr float kLeastProbability = 0.05F;
  constexpr double kLeastExplained = 0.92;
  if (verified_.empty() || (totalProbability(verified_) < kLeastProbability &&
                            verified_[0].evidence.explained < kLeastExplained))
    return {};
  const VerifiedHypothesis& best = verified_[0];
  std::vector<std::uint32_t> off;
  for (std::uint32_t i = 0; i < best.distances.size(); ++i) {
    if (best.distances[i] > best.tolerance)
      off.push_back(i);
  }
  const std::size_t model = best.hypothesis.model;
  return rivalPoses(scan_, best.hypothesis, *models_.dense(model), models_.nearSymmetries(model),
                    off, best.tolerance);
}

}  // namespace shapeseek
