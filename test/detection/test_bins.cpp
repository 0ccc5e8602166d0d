#include <gmock/gmock.h>

#include <Eigen/Eigenvalues>

#include <set>

#include "detection/scenes.h"
#include "support/solids.h"

namespace shapeseek::test {
namespace {

std::vector<NewModel> copies(const std::vector<NewModel>& kinds, std::size_t count) {
  std::vector<NewModel> placed;
  placed.reserve(count);
  for (std::size_t i = 0; i < count; ++i)
    placed.push_back(kinds[i % kinds.size()]);
  return placed;
}

Eigen::Matrix<double, 6, 6> covarianceOf(const Detection& result) {
  return Eigen::Matrix<double, 6, 6>(result.covariance.data());
}

TEST(Bins, NutsOfTwoSizesAreKeptApart) {
  const std::vector<NewModel> nuts{{"M10", washer(0.0095, 0.008, 6)},
                                   {"M12", washer(0.011, 0.0095, 6)}};
  const Library library(nuts);
  const NamedScene scene(copies(nuts, 24), industrial(SceneLayout::kBin));
  scene.expectFound(library, library.detect(scene.cloud), 0.85F);
}

TEST(Bins, ThinWashersThatLieFlat) {
  const std::vector<NewModel> washers{{"small", washer(0.015, 0.0015)},
                                      {"large", washer(0.022, 0.002)}};
  const Library library(washers);
  const NamedScene scene(copies(washers, 6), industrial(SceneLayout::kFlat));
  scene.expectFound(library, library.detect(scene.cloud));
}

TEST(Bins, CartonsInRows) {
  const std::vector<NewModel> carton{{"carton", boxMesh(0.3F, 0.22F, 0.16F)}};
  const Library library(carton);
  const NamedScene scene(copies(carton, 6), industrial(SceneLayout::kStack));
  const Detections answer = library.detect(scene.cloud);
  scene.expectFound(library, answer, 0.95F);
  EXPECT_GE(answer.results.size(), 5);

  DetectOptions options;
  options.min_probability = 0.2;  // One shows little more than a plain top.
  std::set<std::optional<std::size_t>> found;
  for (const Detection& result : library.detect(scene.cloud, options).results)
    found.insert(scene.objectOf(library, result));
  found.erase(std::nullopt);
  EXPECT_EQ(found.size(), 6);
}

TEST(Bins, ANutAndACrateInOneFrame) {
  const std::vector<NewModel> models{{"crate", boxMesh(0.5F, 0.36F, 0.2F)},
                                     {"nut", washer(0.02, 0.015, 6)}};
  SceneOptions options = industrial(SceneLayout::kFlat, 1);
  options.camera = {1280, 960, 1500, 1500, 639.5F, 479.5F};
  options.pixels = 500;
  const Library library(models);
  const NamedScene scene(models, options);
  scene.expectFound(library, library.detect(scene.cloud), 0);
}

TEST(Picking, AFreePartComesFirstAndEachKnowsWhatLiesOnIt) {
  const Library library(parts(0, 10));
  const NamedScene scene(copies(parts(5, 1), 9), industrial(SceneLayout::kBin));
  DetectOptions options;
  options.order = DetectionOrder::kPick;
  const std::vector<Detection> results = library.detect(scene.cloud, options).results;
  ASSERT_GE(results.size(), 3U);
  EXPECT_TRUE(results[0].covered_by.empty());
  EXPECT_GT(scene.objects[scene.objectOf(library, results[0]).value()].visible, 0.93F);
  EXPECT_FALSE(results.back().covered_by.empty());
  for (const Detection& lower : results) {
    const std::size_t object = scene.objectOf(library, lower).value();
    EXPECT_NEAR(lower.visible, scene.objects[object].visible, 0.08);
    // Parts are dropped in turn, so only a later one can lie on another.
    for (const std::size_t upper : lower.covered_by)
      EXPECT_GT(scene.objectOf(library, results.at(upper)).value(), object);
  }
  EXPECT_THROW(detectionOrderNamed("top"), UsageError);
}

TEST(Covariance, IsLargeOnlyAboutAWashersAxis) {
  const std::vector<NewModel> ring{{"washer", washer(0.02, 0.004)}};
  NamedScene scene(ring, industrial(SceneLayout::kFlat));
  scene.move(Random(1).pose(1));
  const Detection result = Library(ring).detect(scene.cloud).results.at(0);
  const Eigen::Matrix<double, 6, 6> covariance = covarianceOf(result);
  const Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d> turns(covariance.bottomRightCorner<3, 3>());
  EXPECT_GT(std::sqrt(turns.eigenvalues()[2]), 1);
  EXPECT_LT(std::sqrt(turns.eigenvalues()[1]), 0.03);
  EXPECT_GT(std::abs(turns.eigenvectors().col(2).dot(result.scan_from_model->linear().col(2))),
            0.99);
  EXPECT_LT(std::sqrt(covariance.topLeftCorner<3, 3>().trace()), 0.001);
}

TEST(Covariance, FollowsTheScenesUnit) {
  const Library library(parts(5, 1));
  NamedScene scene(parts(5, 1), industrial(SceneLayout::kTable));
  const auto metres = covarianceOf(library.detect(scene.cloud).results.at(0));
  scene.cloud = transformed(scene.cloud, Pose::Identity(), 1000);
  scene.cloud.unit = 0.001;
  const auto millimetres = covarianceOf(library.detect(scene.cloud).results.at(0));
  EXPECT_NEAR(std::log10(millimetres(0, 0) / metres(0, 0)), 6, 0.2);
  EXPECT_NEAR(std::log10(millimetres(3, 3) / metres(3, 3)), 0, 0.2);
}

TEST(Details, ASmallHoleDecidesTheTurnOfAFlange) {
  const Eigen::Vector3d hole(0.038, 0, 0.003);
  const std::vector<NewModel> flange{
      {"flange", synthetic::extrude(synthetic::circle({0, 0}, 0.05, 64),
                                    {synthetic::circle({0, 0}, 0.02, 48),
                                     synthetic::circle(hole.head<2>(), 0.004, 24)},
                                    0, 0.006)}};
  const Library library(flange);
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    const NamedScene scene(flange, industrial(SceneLayout::kFlat, seed));
    const Detection result = library.detect(scene.cloud).results.at(0);
    EXPECT_LT((*result.scan_from_model * hole - scene.objects[0].scene_from_model * hole).norm(),
              0.004)
        << seed;
    EXPECT_THAT(result.rivals, testing::IsEmpty());
  }
}

TEST(Details, APocketThatFacesTheTableLeavesRivals) {
  Shape puck = synthetic::extrude(synthetic::circle({0, 0}, 0.05, 64), {}, 0.008, 0.02);
  synthetic::append(puck, synthetic::extrude(synthetic::circle({0, 0}, 0.05, 64),
                                             {synthetic::circle({0.03, 0}, 0.008, 24)}, 0, 0.008));
  const Library library({{"puck", puck}});
  ScanOptions options{
      Eigen::Vector3f(0.3F, 0.2F, 1).normalized(), 6, 200, {0.0001F, 1.5F, 0.15F}, 0, {}};
  const Detections answer = library.detect(scanShape(puck, options).cloud);
  ASSERT_EQ(answer.results.size(), 1U);
  EXPECT_THAT(answer.results[0].rivals, testing::Not(testing::IsEmpty()));
}

}  // namespace
}  // namespace shapeseek::test
