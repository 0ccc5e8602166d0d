#pragma once

#include "decision/decision.h"
#include "decision/pose_meter.h"
#include "identification/deadline.h"
#include "identification/stored_models.h"

namespace shapeseek {

// Refines, measures and decides the hypotheses of one object as they are proposed.
class HypothesisVerification {
 public:
  // All must outlive it. The meter is the scan's.
  HypothesisVerification(const StoredModels& models, const Scan& scan, const PoseMeter& meter,
                         const Network& network, bool free_scale, const Deadline& deadline)
      : models_(models),
        scan_(scan),
        meter_(meter),
        network_(network),
        free_scale_(free_scale),
        deadline_(deadline) {}

  // They compete with those from before.
  void add(const std::vector<Hypothesis>& hypotheses);

  // See bestPlaces(). While there is doubt, it searches the few models that come near to fitting.
  std::vector<Hypothesis> otherPlacesOfLeaders() const;

  // See rivalPoses(). There are none unless the likeliest hypothesis comes near to fitting.
  std::vector<Hypothesis> rivalPosesOfBest() const;

  // Lets the scan's colours, if it has any, choose among the hypotheses and their symmetries. It is
  // the last step.
  void readPrints();

  // The likeliest first, and each place of a model once.
  const std::vector<VerifiedHypothesis>& verified() const { return verified_; }

 private:
  VerifiedHypothesis verify(Hypothesis rough) const;
  bool isAmong(const Hypothesis& hypothesis, std::span<const VerifiedHypothesis> others) const;
  void dropRepeats();

  const StoredModels& models_;
  const Scan& scan_;
  const PoseMeter& meter_;
  const Network& network_;
  bool free_scale_;
  const Deadline& deadline_;
  std::vector<VerifiedHypothesis> verified_;
};

}  // namespace shapeseek
