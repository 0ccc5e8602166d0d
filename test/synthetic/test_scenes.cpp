#include <shapeseek/geometry/kd_tree.h>
#include <shapeseek/geometry/sampling.h>
#include <shapeseek/synthetic/parts.h>
#include <shapeseek/synthetic/scenes.h>

#include <gtest/gtest.h>

#include <algorithm>

namespace shapeseek {
namespace {

Scene perfectScene(const std::vector<Shape>& models, SceneLayout layout) {
  return makeScene(models, {layout, {}, {}, 1});
}

std::vector<Shape> firstParts(std::size_t count) {
  std::vector<Shape> models;
  models.reserve(count);
  for (std::size_t i = 0; i < count; ++i)
    models.push_back(makePart(i).mesh);
  return models;
}

std::size_t unlabelledPoints(const Scene& scene) {
  std::size_t count = 0;
  for (std::size_t i = 0; i < scene.labels.size(); ++i)
    count += scene.labels[i] == 0 && scene.cloud.points[i].allFinite() ? 1 : 0;
  return count;
}

TEST(Scenes, LabelledPointsLieOnTheirPosedModel) {
  std::vector<Shape> models = firstParts(3);
  models[2].origin = {100, 200, 300};
  Random random(0);
  for (const SceneLayout layout :
       {SceneLayout::kTable, SceneLayout::kCrowdedTable, SceneLayout::kHeap, SceneLayout::kHand}) {
    const Scene scene = perfectScene(models, layout);
    ASSERT_EQ(scene.cloud.width, 640);
    const Points surface = sampleMesh(models[2], 30'000, random).points;
    const KdTree tree(surface);
    const Pose model_from_scene = scene.objects[2].scene_from_model.inverse();
    std::size_t checked = 0;
    for (std::size_t i = 0; i < scene.labels.size(); ++i) {
      if (scene.labels[i] != 3)
        continue;
      const Eigen::Vector3d point = model_from_scene * scene.cloud.position(i) - models[2].origin;
      ASSERT_LT(std::sqrt(tree.nearest(point.cast<float>()).squared_distance), 0.004);
      ++checked;
    }
    EXPECT_GT(checked, 100);
  }
}

TEST(Scenes, AHeapHidesSomePartsAndHasNoTable) {
  const Scene scene = perfectScene(firstParts(10), SceneLayout::kHeap);
  const auto [least, most] = std::minmax_element(
      scene.objects.begin(), scene.objects.end(),
      [](const SceneObject& a, const SceneObject& b) { return a.visible < b.visible; });
  EXPECT_LT(least->visible, 0.6);
  EXPECT_GT(most->visible, 0.95);
  EXPECT_EQ(unlabelledPoints(scene), 0);
}

TEST(Scenes, FingersHideSomeOfAPart) {
  const float visible = perfectScene(firstParts(1), SceneLayout::kHand).objects[0].visible;
  EXPECT_TRUE(visible > 0.5 && visible < 0.99) << visible;
}

TEST(Scenes, ATableMayBeEmpty) {
  EXPECT_GT(unlabelledPoints(perfectScene({}, SceneLayout::kTable)), 640 * 480 / 2);
}

}  // namespace
}  // namespace shapeseek
