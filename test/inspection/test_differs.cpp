#include "inspection/bench.h"
#include "support/solids.h"
#include "synthetic/gauge_parts.h"

#include <gmock/gmock.h>

namespace shapeseek {
namespace {

using test::workshop;
using enum HandScanOptions::Holder;

class OnBench : public testing::TestWithParam<std::size_t> {
 protected:
  void expectAnswer(const Shape& scan, bool differs) const {
    const Identification answer = workshop().identify(scan);
    EXPECT_EQ(answer.differs, differs);
    EXPECT_EQ(answer.match, !differs);
    EXPECT_FALSE(answer.ambiguous);
    EXPECT_EQ(answer.results.at(0).model, part.name);
  }

  NewModel part = test::inMillimetres(GetParam());
};

TEST_P(OnBench, WhatHoldsAPartIsNoDifference) {
  for (const auto holder : {kNone, kTurntable, kClay}) {
    SCOPED_TRACE(static_cast<int>(holder));
    HandScanOptions options;
    options.holder = holder;
    options.sweep = holder == kTurntable ? 1.4F : options.sweep;
    options.stickers = 6;
    expectAnswer(test::scanOnBench(part.shape, options), false);
  }
}

TEST_P(OnBench, ABrokenPartDiffers) {
  for (const float share : {0.85F, 0.6F})
    expectAnswer(test::scanOnBench(part.shape, test::brokenAt(part.shape, share)), true);
}

TEST_P(OnBench, ALongerPartDiffers) {
  Shape longer = part.shape;
  for (Eigen::Vector3f& point : longer.points)
    point.x() *= 1.04F;
  expectAnswer(test::scanOnBench(longer), true);
}

// A bracket, a flange and a lever.
INSTANTIATE_TEST_SUITE_P(Parts, OnBench, testing::Values(1, 2, 5));

TEST(Substitutes, AreOfTheNextSizeWithTheirDimensions) {
  std::vector<NewModel> models;
  for (const synthetic::GradedBolt& bolt : synthetic::gradedBolts()) {
    if (bolt.diameter >= 2 && bolt.diameter <= 5)
      models.push_back({bolt.name, bolt.mesh});
  }
  const auto own = std::ranges::find(models, "M8x40", &NewModel::name);
  const Shape scan = test::scanOnBench(own->shape);
  models.erase(own);

  const Identification answer = test::Library(models).identify(scan);
  EXPECT_FALSE(answer.match);
  ASSERT_EQ(answer.substitutes.size(), 3U);
  const Substitute& first = answer.substitutes[0];
  EXPECT_THAT(first.model, testing::AnyOf("M8x35", "M8x45"));
  EXPECT_NEAR(first.query_dimensions.x(), 40 + 0.65 * 8, 0.3);
  EXPECT_NEAR(std::abs(first.dimensions.x() - first.query_dimensions.x()), 5, 0.3);
  EXPECT_NEAR(first.largest_deviation, 4, 1.6);
}

TEST(Substitutes, CountTrueSizeWhereSearchDoesNot) {
  const test::Library boxes(
      {{"tiny", boxMesh(1, 2, 3)}, {"near", boxMesh(10, 20, 33)}, {"huge", boxMesh(20, 40, 60)}});
  const std::vector<Substitute> found = boxes.substitutes(boxMesh(10, 20, 30), 1);
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(found[0].model, "near");
  EXPECT_LT((found[0].dimensions - Eigen::Vector3d(33, 20, 10)).norm(), 0.01);
  EXPECT_LT((found[0].query_dimensions - Eigen::Vector3d(30, 20, 10)).norm(), 0.5);
}

}  // namespace
}  // namespace shapeseek
