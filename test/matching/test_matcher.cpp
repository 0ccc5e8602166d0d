#include <gmock/gmock.h>
#include <shapeseek/common/parallel.h>
#include <shapeseek/geometry/kd_tree.h>
#include <shapeseek/geometry/virtual_scanner.h>
#include <shapeseek/matching/feature_matching.h>
#include <shapeseek/recognition/recognizer.h>
#include <shapeseek/search/matcher.h>
#include <shapeseek/synthetic/parts.h>

#include "support/matrices.h"

namespace shapeseek {
namespace {

Shape figureInBend(std::size_t member, std::uint64_t bend) {
  return makePart("figure", member, {20, false, bend}).mesh;
}

// Vertex i of one figure is vertex i of the other.
std::size_t countRight(const Matching& matching, const Shape& first, const Shape& second) {
  const KdTree tree(first.points);
  return std::count_if(matching.correspondences.begin(), matching.correspondences.end(),
                       [&](const Correspondence& pair) {
                         const std::size_t vertex =
                             tree.nearest((pair.first - first.origin).cast<float>()).index;
                         return (second.position(vertex) - pair.second).norm() <
                                0.05 * boundingBox(second).diagonal().norm();
                       });
}

TEST(FeatureMatching, KeepsDistinctMatchesAndFindsMoreThroughARelative) {
  const Features first{{{0, 0, 0}, {1, 0, 0}}, matrixOf({{0}, {14.9F}})};
  const Features second{{{0, 5, 0}, {1, 5, 0}, {2, 5, 0}}, matrixOf({{1}, {10}, {20}})};
  const std::vector<PointPair> pairs = matchFeatures(first, second);
  ASSERT_EQ(pairs.size(), 1);
  EXPECT_EQ(pairs[0].second, second.positions[0]);
  EXPECT_FLOAT_EQ(pairs[0].score, 1 - 1.F / 10);

  const Features relative{{{0, 9, 0}, {1, 9, 0}}, matrixOf({{0}, {19}})};
  const std::vector<PointPair> denser = matchFeatures(withFeaturesOf(first, {relative}), second);
  ASSERT_EQ(denser.size(), 2);
  EXPECT_EQ(denser[1].first, first.positions[1]);
  EXPECT_EQ(denser[1].second, second.positions[2]);
}

TEST(Matcher, FindsTheSizeAndPoseOfACopyInAnotherUnitFarAway) {
  const Shape part = makePart("bracket", 0).mesh;
  const Pose pose = Random(1).pose(1e6);
  Shape copy = transformed(makePart("bracket", 0, {20}).mesh, pose, 2000);
  copy.unit = 1e-3;
  const Matching matching = Matcher().match(copy, part);
  ASSERT_TRUE(matching.second_from_first);
  EXPECT_NEAR(matching.scale * 2000, 1, 0.01);
  EXPECT_GT(matching.correspondences.size(), 600);
  for (const auto& [first, second, score] : matching.correspondences) {
    ASSERT_LT((pose.inverse() * first / 2000 - second).norm(), 0.003);
    ASSERT_LT((*matching.second_from_first * (matching.scale * first) - second).norm(), 0.003);
  }
}

TEST(Matcher, LaysAScanOnItsModel) {
  const Shape part = makePart("housing", 0).mesh;
  const VirtualScan scan = scanShape(part);
  const Matching matching = Matcher().match(part, scan.cloud);
  ASSERT_TRUE(matching.second_from_first);
  EXPECT_EQ(matching.scale, 1);
  EXPECT_TRUE(matching.second_from_first->isApprox(scan.scan_from_model, 0.01));
}

TEST(Matcher, FollowsBendingLimbsBetterThanThePapersMethod) {
  std::size_t by_default = 0;
  std::size_t by_paper = 0;
  for (std::size_t member = 0; member < 3; ++member) {
    const Shape first = figureInBend(member, 1);
    const Shape second = figureInBend(member, 2);
    by_default += countRight(Matcher().match(first, second), first, second);
    by_paper += countRight(Matcher(makeMethod("knopp")).match(first, second), first, second);
  }
  EXPECT_GT(by_default, 900);
  EXPECT_GT(by_paper, 5);
  EXPECT_GT(by_default, 5 * by_paper);
}

TEST(Matcher, FindsNothingBetweenUnrelatedShapes) {
  EXPECT_THAT(Matcher().match(figureInBend(0, 1), makePart("gear", 1).mesh).correspondences,
              testing::IsEmpty());
}

TEST(Matcher, IsDenserThroughADatabaseAtAnyThreadCount) {
  RecognizerOptions options;
  options.method = makeMethod("knopp");
  options.tasks = Tasks::kSearch;
  Recognizer recognizer(Database(), options);
  recognizer.addModels(
      {{"a", figureInBend(0, 3)}, {"b", figureInBend(0, 4)}, {"c", figureInBend(0, 5)}});
  const Shape first = figureInBend(0, 1);
  const Shape second = figureInBend(0, 2);
  const Matcher matcher(recognizer.cascades()->searcher());
  const Matching expanded = matcher.match(first, second);
  EXPECT_THAT(expanded.neighbours, testing::Not(testing::IsEmpty()));
  EXPECT_GT(countRight(expanded, first, second),
            countRight(Matcher(*options.method).match(first, second), first, second));
  withThreads(1, [&] {
    EXPECT_EQ(matcher.match(first, second).correspondences.size(), expanded.correspondences.size());
  });
}

}  // namespace
}  // namespace shapeseek
