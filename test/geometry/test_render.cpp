#include <shapeseek/geometry/sampling.h>
#include <shapeseek/geometry/virtual_scanner.h>

#include "support/solids.h"
#include "support/vector_targets.h"

namespace shapeseek {
namespace {

TEST(RenderMesh, DepthIsWhereEachRayEntersTheBox) {
  const Eigen::Vector3f eye(2, -3, 4);
  const Eigen::Array3f half(0.5F, 1, 0.25F);
  const Camera camera = Camera::lookingAt(eye, Eigen::Vector3f::Zero(), 1.2F, 61);
  forEachVectorTarget([&] {
    const DepthImage image = renderMesh(boxMesh(1, 2, 0.5F), camera);
    for (int i = 0; i < 61 * 61; ++i) {
      const auto [v, u] = std::div(i, 61);
      const Eigen::Array3f ray = camera.camera_from_shape.linear().transpose().cast<float>() *
                                 camera.unproject(static_cast<float>(u), static_cast<float>(v), 1);
      const Eigen::Array3f one = (half - eye.array()) / ray;
      const Eigen::Array3f other = (-half - eye.array()) / ray;
      const float enters = one.min(other).maxCoeff();
      const float inside = one.max(other).minCoeff() - enters;
      if (inside > 1e-3F) {
        ASSERT_NEAR(image.depth[i], enters, 1e-3);
      } else if (inside < -1e-3F) {
        ASSERT_EQ(image.depth[i], DepthImage::kEmpty);
      }
    }
  });
}

TEST(ScanShape, PointsLieOnTheModelUnderTheTruePose) {
  Shape box = boxMesh(1, 1, 1);
  box.origin = {5e6, 0, 0};
  const VirtualScan scan = scanShape(box);
  ASSERT_GT(scan.cloud.points.size(), 5000U);
  for (std::size_t i = 0; i < scan.cloud.points.size(); ++i) {
    const Eigen::Vector3d point = scan.scan_from_model.inverse() * scan.cloud.position(i);
    ASSERT_NEAR((point - box.origin).cwiseAbs().maxCoeff(), 0.5, 1e-4);
  }
}

TEST(ScanShape, FaultsHaveTheStatedSize) {
  ScanOptions options;
  options.direction = Eigen::Vector3f::UnitZ();
  const Shape plate = boxMesh(1, 1, 0.01F);
  const Points perfect = scanShape(plate, options).cloud.points;
  options.faults.noise = 0.01F;
  options.faults.correlation = 3;
  options.faults.hidden_share = 0.3F;
  const Points spoilt = scanShape(plate, options).cloud.points;
  EXPECT_NEAR(static_cast<double>(spoilt.size()) / static_cast<double>(perfect.size()), 0.7, 0.01);
  double squares = 0;
  for (const Eigen::Vector3f& point : spoilt)
    squares += std::pow(point.z() - perfect[0].z(), 2);
  EXPECT_NEAR(std::sqrt(squares / static_cast<double>(spoilt.size())), 0.01, 0.001);
}

TEST(SampleMesh, GivesEachFaceItsShareOfTheArea) {
  Random random(1);
  const MeshSample sample = sampleMesh(boxMesh(1, 2, 3), 2200, random);
  EXPECT_FLOAT_EQ(sample.area, 22);
  const auto on_largest = std::count_if(sample.points.begin(), sample.points.end(),
                                        [](const auto& p) { return std::abs(p.x()) > 0.49999F; });
  EXPECT_NEAR(on_largest, 1200, 4);
}

}  // namespace
}  // namespace shapeseek
