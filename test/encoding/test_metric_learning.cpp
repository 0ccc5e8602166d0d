#include <gtest/gtest.h>
#include <shapeseek/common/error.h>
#include <shapeseek/encoding/metric_learning.h>

#include "support/matrices.h"

namespace shapeseek {
namespace {

TEST(MetricLearning, ShrinksTheDirectionInWhichRightPairsDiffer) {
  Random random(1);
  MetricExamples examples{normalMatrix(500, 2, random), normalMatrix(500, 2, random),
                          normalMatrix(500, 2, random)};
  examples.right.eigen().col(1) *= 0.1F;
  examples.wrong.eigen().col(0) *= 0.1F;
  examples.random.eigen() *= 3;
  const Matrix map = learnMetric(examples);
  EXPECT_LT(map.eigen().row(0).norm(), 0.3 * map.eigen().row(1).norm());
  EXPECT_THROW(learnMetric({}), InputError);
}

}  // namespace
}  // namespace shapeseek
