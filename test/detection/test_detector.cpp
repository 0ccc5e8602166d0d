#include <shapeseek/recognition/scene_detector.h>

#include <gmock/gmock.h>
#include <pcl/point_types.h>

#include "detection/scenes.h"
#include "support/solids.h"

namespace shapeseek::test {
namespace {

using testing::HasSubstr;

NamedScene sceneOfParts(const std::vector<std::size_t>& numbers, SceneLayout layout) {
  std::vector<NewModel> placed;
  placed.reserve(numbers.size());
  for (const std::size_t number : numbers)
    placed.push_back(parts(number, 1)[0]);
  SceneOptions options;
  options.layout = layout;
  return {placed, options};
}

class Detect : public testing::Test {
 protected:
  void expectOwnPoints(const NamedScene& scene, const Detections& answer) const {
    std::vector<int> times_listed(scene.labels.size());
    for (const Detection& result : answer.results) {
      const std::size_t label = scene.objectOf(library, result).value() + 1;
      double own = 0;
      for (const std::uint32_t point : result.indices) {
        ASSERT_EQ(++times_listed.at(point), 1);
        own += scene.labels[point] == label ? 1 : 0;
      }
      EXPECT_GT(own, 0.75 * result.indices.size());
      EXPECT_GT(own, 0.75 * std::ranges::count(scene.labels, label));
    }
  }

  const Library library{parts(0, 10)};
};

TEST_F(Detect, ObjectsThatTouchHideEachOtherOrRepeat) {
  using enum SceneLayout;
  for (const SceneLayout layout : {kTable, kCrowdedTable, kHeap, kRoom}) {
    SCOPED_TRACE(static_cast<int>(layout));
    const NamedScene scene = sceneOfParts({1, 3, 4, 4, 7}, layout);
    const Detections answer = library.detect(scene.cloud);
    scene.expectFound(library, answer, 0.6F);
    expectOwnPoints(scene, answer);
  }
}

TEST_F(Detect, AnObjectInAHand) {
  const NamedScene scene = sceneOfParts({0}, SceneLayout::kHand);
  ASSERT_LT(scene.objects[0].visible, 0.75F);
  scene.expectFound(library, library.detect(scene.cloud), 0);
}

TEST_F(Detect, NothingOnTablesAmongUnknownObjectsOrInEmptyScenes) {
  EXPECT_TRUE(library.detect(sceneOfParts({}, SceneLayout::kTable).cloud).results.empty());
  EXPECT_TRUE(
      library.detect(sceneOfParts({11, 14, 17}, SceneLayout::kTable).cloud).results.empty());
  Shape empty;
  EXPECT_THAT(library.detect(empty).reason, HasSubstr("too few points"));
  empty.points.assign(1000, Eigen::Vector3f::Constant(NAN));
  EXPECT_TRUE(library.detect(empty).results.empty());
  empty.points.assign(1000, Eigen::Vector3f::Ones());
  EXPECT_TRUE(library.detect(empty).results.empty());
  for (std::size_t i = 0; i < empty.points.size(); ++i)
    empty.points[i].x() = 0.001F * static_cast<float>(i);
  EXPECT_TRUE(library.detect(empty).results.empty());
}

TEST_F(Detect, AnEmptyAnswerSaysWhy) {
  const NamedScene scene = sceneOfParts({3, 4}, SceneLayout::kTable);
  EXPECT_THAT(library.detect(transformed(scene.cloud, Pose::Identity(), 1000)).reason,
              HasSubstr("multiplied by 0.001:"));
  EXPECT_THAT(library.detect(transformed(scene.cloud, Pose::Identity(), 0.001)).reason,
              HasSubstr("multiplied by 1000:"));
  EXPECT_THAT(library.detect(transformed(scene.cloud, Pose::Identity(), 20)).reason,
              HasSubstr("points across"));
  DetectOptions certain;
  certain.min_probability = 1;
  EXPECT_THAT(library.detect(scene.cloud, certain).reason, HasSubstr("The nearest miss is 'fi"));
}

TEST_F(Detect, AnUnrelatedModelChangesNothing) {
  const NamedScene scene = sceneOfParts({1, 3, 4, 7}, SceneLayout::kCrowdedTable);
  std::vector<NewModel> more = parts(0, 10);
  more.push_back({"cupboard", boxMesh(2, 1, 0.6F)});
  more.push_back({"nut", washer(0.004, 0.003, 6)});
  const Detections before = library.detect(scene.cloud);
  const Detections after = Library(more).detect(scene.cloud);
  ASSERT_EQ(after.results.size(), before.results.size());
  scene.expectFound(library, after);
}

TEST_F(Detect, AmongSomePointsOfAPclCloud) {
  NamedScene scene = sceneOfParts({3, 4}, SceneLayout::kTable);
  pcl::Indices second;
  for (std::size_t i = 0; i < scene.labels.size(); ++i) {
    if (scene.labels[i] == 2)
      second.push_back(static_cast<pcl::index_t>(i));
  }
  const Detections answer = SceneDetector<pcl::PointXYZ>(library).detect(
      toPointCloud<pcl::PointXYZ>(scene.cloud), second);
  scene.objects[0].visible = 0;
  scene.expectFound(library, answer);
  expectOwnPoints(scene, answer);
}

TEST_F(Detect, TheSameOnOneThreadAndLessWhenCutShort) {
  const Shape cloud = sceneOfParts({1, 3, 4, 7}, SceneLayout::kHeap).cloud;
  const Detections all = library.detect(cloud);
  Detections alone;
  withThreads(1, [&] { alone = library.detect(cloud); });
  ASSERT_EQ(all.results.size(), alone.results.size());
  for (std::size_t i = 0; i < all.results.size(); ++i) {
    EXPECT_EQ(all.results[i].score, alone.results[i].score);
    EXPECT_EQ(all.results[i].indices, alone.results[i].indices);
  }
  DetectOptions no_time;
  no_time.time_budget = 0;
  const Detections cut = library.detect(cloud, no_time);
  EXPECT_TRUE(cut.cut_short && !all.cut_short);
  EXPECT_LT(cut.results.size(), all.results.size());
}

}  // namespace
}  // namespace shapeseek::test
