#pragma once

#include <shapeseek/registration/correspondences.h>

#include "decision/measures.h"

namespace shapeseek {

// From the first few hundred pairs that are within `tolerance`. Both lengths are the model's.
StrainMeasures measureStrain(const Correspondences& pairs, float size, float tolerance);

}  // namespace shapeseek
