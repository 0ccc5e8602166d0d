#pragma once

#include <shapeseek/geometry/scan.h>
#include <shapeseek/registration/dense_model.h>

#include <functional>

#include "registration/hypothesis.h"

namespace shapeseek {

struct PruningOptions {
  static constexpr std::size_t kAllRounds = 4;

  float noise = 0;          // The deviation of the scan's points.
  bool free_scale = false;  // Whether ICP may change the size.
  float breadth = 1;        // Scales how many hypotheses survive each round.
  float score_to_beat = 0;  // The best of an earlier call, or the least of use.
  std::size_t rounds = kAllRounds;
  std::function<bool()> must_stop = {};  // Asked after each round, if given.
  // If given, a factor on each score from what else is known, within the given length.
  std::function<float(const Hypothesis&, float tolerance)> plausibility = {};
};

// Pairs points with the first `count` surfels of a model.
Correspondences pairWithSample(const SurfelList& surface, std::size_t count, Surfels points);

// Coarse-to-fine ICP that prunes many rough hypotheses to a few good ones, best first.
//
// The first round tests a few dozen points against a coarse sample of each model. Each later one
// drops the hypotheses that lag far behind and those that have converged onto a better one, and
// runs ICP on the rest with more points, a finer sample and a narrower loss. The scan is in the
// order of coarseToFine().
std::vector<Hypothesis> prunePoses(const Surfels& scan, std::vector<Hypothesis> hypotheses,
                                   const PruningOptions& options);

// The last stages of ICP, from a pose that is right to a few percent of the scan's size.
Alignment refinePose(const Scan& scan, const DenseModel& model, const Alignment& model_from_scan,
                     bool free_scale);

}  // namespace shapeseek
