#pragma once

#include <shapeseek/geometry/scan.h>

#include "decision/network.h"
#include "identification/identifier_stages.h"

namespace shapeseek {

struct CutOutResult {
  std::vector<VerifiedHypothesis> verified;  // The likeliest first.
  Shortlist shortlist;                       // Empty if a guess has settled it.
  std::vector<bool> admitted;                // The models that took part.
};

// Proposes, refines, measures and decides, for one object that was cut out of its scene. It looks
// further down the shortlist until the answer has settled.
CutOutResult searchCutOut(const Identifier::Stages& stages, const Scan& scan,
                          const IdentifyOptions& options, const Deadline& deadline,
                          const Network& network = cutOutNetwork());

}  // namespace shapeseek
