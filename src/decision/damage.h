#pragma once

#include <shapeseek/common/matrix.h>
#include <shapeseek/geometry/scan.h>

#include <span>

#include "decision/deviation_map.h"
#include "decision/measures.h"

// Whether the part that a scan shows is still as its model says, given that the likeliest
// hypothesis is right. A network answers that from the hypothesis's own inputs and, if the scan is
// precise enough to tell more, from its exact distances.
namespace shapeseek {

// Whether the scan resolves what the discs of a DenseModel blur.
bool isPrecise(const Scan& scan, const VerifiedHypothesis& verified);

// Whether a patch stands so high over the model that it may be clay or a fixture.
bool standsOut(const DeviationMap::Patch& patch, float model_radius);

// The network's inputs for the first of the decided hypotheses, in one row. `solid` is its model's,
// and its pose is from alignDetails(); or it is null, unless isPrecise().
Matrix damageInputs(const Scan& scan, std::span<const VerifiedHypothesis> decided,
                    const SignedSurface* solid);

}  // namespace shapeseek
