#pragma once

#include "identification/readings.h"

namespace shapeseek {

struct CutOutAnswer {
  Identification answer;
  Reading reading;  // That which it rests on.
};

// Identifier::identify().
CutOutAnswer answerCutOut(const Identifier::Stages& stages, const Shape& scan,
                          const IdentifyOptions& options);

}  // namespace shapeseek
