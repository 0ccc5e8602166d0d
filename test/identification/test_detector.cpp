#include <shapeseek/recognition/scene_detector.h>
#include <shapeseek/synthetic/scenes.h>

#include <gtest/gtest.h>
#include <pcl/point_types.h>

#include "identification/library.h"

namespace shapeseek::test {
namespace {

class Detect : public testing::Test {
 protected:
  Scene sceneOf(const std::vector<std::size_t>& numbers, SceneLayout layout) {
    placed = numbers;
    std::vector<Shape> meshes;
    meshes.reserve(numbers.size());
    for (const std::size_t number : numbers)
      meshes.push_back(makePart(number).mesh);
    SceneOptions options;
    options.layout = layout;
    return makeScene(meshes, options);
  }

  // Each detection is another true object with that object's points, and none in view is missed.
  void expectAllFound(const Scene& scene, const Detections& answer) const {
    std::vector<int> times_found(placed.size());
    std::vector<int> times_listed(scene.labels.size());
    for (const Detection& object : answer.results) {
      std::size_t i = 0;
      while (i < placed.size() &&
             !library.isRight(object, makePart(placed[i]).name, scene.objects[i].scene_from_model))
        ++i;
      ASSERT_LT(i, placed.size()) << object.model;
      ASSERT_EQ(++times_found[i], 1);
      double own = 0;
      for (const std::uint32_t point : object.indices) {
        ASSERT_EQ(++times_listed.at(point), 1);
        own += scene.labels[point] == i + 1 ? 1 : 0;
      }
      EXPECT_GT(own, 0.75 * object.indices.size());
      EXPECT_GT(own, 0.75 * std::count(scene.labels.begin(), scene.labels.end(), i + 1));
    }
    for (std::size_t i = 0; i < placed.size(); ++i)
      EXPECT_TRUE(times_found[i] == 1 || scene.objects[i].visible < 0.6F) << placed[i];
  }

  const Library library{parts(0, 10)};
  std::vector<std::size_t> placed;
};

TEST_F(Detect, ObjectsThatTouchHideEachOtherOrRepeat) {
  for (const SceneLayout layout :
       {SceneLayout::kTable, SceneLayout::kCrowdedTable, SceneLayout::kHeap}) {
    SCOPED_TRACE(static_cast<int>(layout));
    const Scene scene = sceneOf({1, 3, 4, 4, 7}, layout);
    expectAllFound(scene, library.detect(scene.cloud));
  }
}

TEST_F(Detect, AnObjectInAHand) {
  for (const std::size_t number : {0, 2, 4}) {
    const Scene scene = sceneOf({number}, SceneLayout::kHand);
    ASSERT_LT(scene.objects[0].visible, 0.75F);
    const Detections answer = library.detect(scene.cloud);
    EXPECT_EQ(answer.results.size(), 1U);
    expectAllFound(scene, answer);
  }
}

TEST_F(Detect, NothingOnTablesAmongUnknownObjectsOrInEmptyScenes) {
  EXPECT_TRUE(library.detect(sceneOf({}, SceneLayout::kTable).cloud).results.empty());
  EXPECT_TRUE(library.detect(sceneOf({11, 14, 17}, SceneLayout::kTable).cloud).results.empty());
  Shape empty;
  EXPECT_TRUE(library.detect(empty).results.empty());
  EXPECT_NE(library.detect(empty).reason, "");
  empty.points.assign(1000, Eigen::Vector3f::Constant(NAN));
  EXPECT_TRUE(library.detect(empty).results.empty());
  empty.points.assign(1000, Eigen::Vector3f::Ones());
  EXPECT_TRUE(library.detect(empty).results.empty());
}

TEST_F(Detect, InACloudWithoutOrderOrSensor) {
  Scene scene = sceneOf({3, 4}, SceneLayout::kTable);
  const Pose away = Random(3).pose(2);
  scene.cloud = transformed(scene.cloud, away);
  scene.cloud.sensor.reset();
  scene.cloud.width = 0;
  for (SceneObject& object : scene.objects)
    object.scene_from_model = away * object.scene_from_model;
  expectAllFound(scene, library.detect(scene.cloud));
}

TEST_F(Detect, AmongSomePointsOfAPclCloud) {
  Scene scene = sceneOf({3, 4}, SceneLayout::kTable);
  pcl::Indices second;
  for (std::size_t i = 0; i < scene.labels.size(); ++i) {
    if (scene.labels[i] == 2)
      second.push_back(static_cast<pcl::index_t>(i));
  }
  const Detections answer = SceneDetector<pcl::PointXYZ>(library).detect(
      toPointCloud<pcl::PointXYZ>(scene.cloud), second);
  EXPECT_EQ(answer.results.size(), 1U);
  scene.objects[0].visible = 0;
  expectAllFound(scene, answer);
}

TEST_F(Detect, TheSameOnOneThreadAndLessWhenCutShort) {
  const Shape cloud = sceneOf({1, 3, 4, 7}, SceneLayout::kHeap).cloud;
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
