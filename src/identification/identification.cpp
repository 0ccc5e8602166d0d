#include <shapeseek/common/error.h>
#include <shapeseek/identification/identification.h>

namespace shapeseek {

void checkMinProbability(double probability) {
  if (!(probability > 0) || probability > 1)
    throw UsageError("the least probability must be above 0 and at most 1, such as 0.9");
}

}  // namespace shapeseek
