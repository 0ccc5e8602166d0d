#include "identification/hypothesis_verification.h"

#include <shapeseek/common/parallel.h>

#include <algorithm>
#include <set>

#include "identification/prints.h"
#include "registration/other_places.h"
#include "registration/refinement.h"
#include "registration/rival_poses.h"

namespace shapeseek {
namespace {

// Otherwise no other pose of its model comes near to being the answer.
bool comesNear(const VerifiedHypothesis& one) {
  return one.probability >= 0.05F || one.evidence.explained >= 0.85;
}

std::vector<std::uint32_t> surfelsOff(const VerifiedHypothesis& one) {
  std::vector<std::uint32_t> off;
  for (std::uint32_t i = 0; i < one.distances.size(); ++i) {
    if (one.distances[i] > one.tolerance)
      off.push_back(i);
  }
  return off;
}

}  // namespace

void HypothesisVerification::add(const std::vector<Hypothesis>& hypotheses) {
  std::vector<std::optional<VerifiedHypothesis>> measured(hypotheses.size());
  parallelFor(hypotheses.size(), [&](std::size_t i) {
    if ((i > 0 || !verified_.empty()) && deadline_.hasCome())
      return;
    measured[i] = verify(hypotheses[i]);
  });
  for (std::optional<VerifiedHypothesis>& one : measured) {
    if (one)
      verified_.push_back(std::move(*one));
  }
  dropRepeats();
  decide(verified_, network_);
}

VerifiedHypothesis HypothesisVerification::verify(Hypothesis rough) const {
  const std::shared_ptr<const DenseModel> model = models_.dense(rough.model);
  rough.model_from_scan = refinePose(scan_, *model, rough.model_from_scan, free_scale_);
  return meter_.measure(rough, *model);
}

void HypothesisVerification::readPrints() {
  if (scan_.colored.points.empty())
    return;
  parallelFor(verified_.size(), [&](std::size_t i) {
    VerifiedHypothesis& one = verified_[i];
    if (!comesNear(one) || deadline_.hasCome())
      return;
    if (const std::optional<Hypothesis> turned = readPrint(scan_.colored, models_, one)) {
      VerifiedHypothesis other = verify(*turned);
      readPrint(scan_.colored, models_, other);
      if (other.color_odds > one.color_odds && isAmong(other.hypothesis, {&one, 1})) {
        one.hypothesis = other.hypothesis;
        one.color_odds = other.color_odds;
        one.is_held_by_print = other.is_held_by_print;
      }
    }
  });
  decide(verified_, network_);
}

bool HypothesisVerification::isAmong(const Hypothesis& hypothesis,
                                     std::span<const VerifiedHypothesis> others) const {
  return std::ranges::any_of(others, [&](const VerifiedHypothesis& other) {
    return other.hypothesis.model == hypothesis.model &&
           isSamePlace(other.hypothesis, hypothesis.model_from_scan,
                       *models_.dense(hypothesis.model), other.leeway);
  });
}

void HypothesisVerification::dropRepeats() {
  rankByFit(verified_);
  std::vector<VerifiedHypothesis> distinct;
  for (VerifiedHypothesis& one : verified_) {
    if (!isAmong(one.hypothesis, distinct))
      distinct.push_back(std::move(one));
  }
  verified_ = std::move(distinct);
}

std::vector<Hypothesis> HypothesisVerification::otherPlacesOfLeaders() const {
  constexpr float kBeyondDoubt = 0.8F;
  const std::size_t leaders = totalProbability(verified_) < 0.3F ? 2 : 1;
  std::vector<Hypothesis> places;
  std::set<std::size_t> searched;
  for (const VerifiedHypothesis& one : verified_) {
    if (one.probability >= kBeyondDoubt || searched.size() == leaders || deadline_.hasCome())
      break;
    if (!comesNear(one) || !searched.insert(one.hypothesis.model).second)
      continue;
    for (Hypothesis& place : bestPlaces(scan_, one.hypothesis, surfelsOff(one))) {
      if (!isAmong(place, verified_))
        places.push_back(std::move(place));
    }
  }
  return places;
}

std::vector<Hypothesis> HypothesisVerification::rivalPosesOfBest() const {
  if (verified_.empty() || !comesNear(verified_[0]))
    return {};
  const VerifiedHypothesis& best = verified_[0];
  const std::size_t model = best.hypothesis.model;
  return rivalPoses(scan_, best.hypothesis, *models_.dense(model), models_.nearSymmetries(model),
                    surfelsOff(best), best.tolerance);
}

}  // namespace shapeseek
