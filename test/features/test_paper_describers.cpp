#include <gmock/gmock.h>
#include <shapeseek/common/error.h>
#include <shapeseek/features/feature_record.h>
#include <shapeseek/features/spin_image.h>
#include <shapeseek/features/surf_3d.h>
#include <shapeseek/geometry/camera.h>
#include <shapeseek/geometry/kd_tree.h>
#include <shapeseek/synthetic/parts.h>

#include "support/matrices.h"
#include "support/vector_targets.h"

namespace shapeseek {
namespace {

constexpr float kEnlargement = 40;

Surface turnedAndEnlarged(Surface surface, const Eigen::Matrix3f& turn) {
  for (std::size_t i = 0; i < surface.points.size(); ++i) {
    surface.points[i] = kEnlargement * turn * surface.points[i];
    surface.normals[i] = turn * surface.normals[i];
  }
  surface.centre = kEnlargement * turn * surface.centre;
  surface.radius *= kEnlargement;
  return surface;
}

TEST(SpinImage, SharesEachPointAmongFourBins) {
  Surface surface;
  // The basis point itself; (alpha, beta) = (1.25, 0) and (0, -1); and a point out of range.
  surface.points = {{0, 0, 0}, {0.75, 1, 0}, {0, 0, -1}, {2.1, 0, 0}};
  const SpinImageDescriber describer({1, 0, 2, 3, 3});
  forEachVectorTarget([&] {
    EXPECT_THAT(rowOf(describer.describeAt(surface, {{0, 0, 0}}, {{0, 0, 1}})),
                testing::ElementsAre(0.25, 0.25, 0, 0, 0.375, 0, 0, 0.125, 0));
  });
  EXPECT_THROW(SpinImageDescriber({1, 0, 0}), UsageError);
}

TEST(SpinImage, IgnoresPoseAndSize) {
  const Surface surface = makeSurface(makePart("lever", 0).mesh);
  const Surface moved = turnedAndEnlarged(surface, Random(1).pose().linear().cast<float>());
  const Matrix before = SpinImageDescriber().describe(surface).descriptors;
  const Matrix after = SpinImageDescriber().describe(moved).descriptors;
  ASSERT_EQ(before.rows(), 500);
  EXPECT_LT((before.eigen() - after.eigen()).norm(), 0.01 * before.eigen().norm());
}

TEST(Surf3d, FindsTheCentresOfBlobs) {
  const Points centres{{-1, 0, 0}, {1, 0.2, 0}, {0, 0.6, 0.3}};
  Surface surface;
  for (const Eigen::Vector3f& centre : centres) {
    for (const Eigen::Vector3f& direction : sphereDirections(300))
      surface.points.emplace_back(centre + 0.03F * direction);
  }
  surface.radius = 1;
  forEachVectorTarget([&] {
    const Points found = Surf3dDescriber({64, 1, 3}).describe(surface).positions;
    for (const Eigen::Vector3f& centre : centres)
      EXPECT_LT(KdTree(found).nearest(centre).squared_distance, 0.01 * 0.01);
  });
}

TEST(Surf3d, IgnoresPoseAndSize) {
  const Surface surface = makeSurface(makePart("figure", 0).mesh);
  const Eigen::Matrix3f turn = Random(1).pose().linear().cast<float>();
  const Features before = Surf3dDescriber().describe(surface);
  const Features after = Surf3dDescriber().describe(turnedAndEnlarged(surface, turn));
  ASSERT_GT(before.positions.size(), 50);
  ASSERT_EQ(before.descriptors.cols(), 162);
  const KdTree tree(after.positions);
  std::size_t repeated = 0;
  for (std::size_t i = 0; i < before.positions.size(); ++i) {
    const std::size_t j = tree.nearest(kEnlargement * turn * before.positions[i]).index;
    if (before.descriptors.eigen()
            .row(Eigen::Index(i))
            .dot(after.descriptors.eigen().row(Eigen::Index(j))) > 0.99)
      ++repeated;
  }
  EXPECT_GT(repeated, before.positions.size() * 95 / 100);
}

TEST(FeatureRecord, KeepsValuesToWithinHalfAStep) {
  const Features features{{{1, 2, 3}, {4, 5, 6}}, matrixOf({{-254, 101.1F}, {0, 0}})};
  const Features unpacked = unpackFeatures(packFeatures(features));
  EXPECT_EQ(unpacked.positions, features.positions);
  EXPECT_THAT(rowOf(unpacked.descriptors, 0), testing::ElementsAre(-254, 102));
  EXPECT_THAT(rowOf(unpacked.descriptors, 1), testing::ElementsAre(0, 0));
}

}  // namespace
}  // namespace shapeseek
