#pragma once

#include "identification/stored_models.h"

namespace shapeseek {

// Sets what an assessment's colours say of it. `colored` has the scan's coloured points, or none.
// Returns the pose, if any, into which a symmetry of the shape turns it, and in which its print
// matches clearly better. That is not refined.
std::optional<Hypothesis> readPrint(const Shape& colored, const StoredModels& models,
                                    Assessment& assessment);

}  // namespace shapeseek
