#include <shapeseek/geometry/sampling.h>

#include <map>

#include "detection/scenes.h"
#include "geometry/scene_viewpoint.h"

namespace shapeseek::test {
namespace {

class Delivery : public testing::Test {
 protected:
  static SceneOptions crowded() {
    SceneOptions options;
    options.layout = SceneLayout::kCrowdedTable;
    return options;
  }

  void dropOrganization() {
    std::erase_if(scene.cloud.points, [](const Eigen::Vector3f& at) { return at.hasNaN(); });
    scene.cloud.width = 0;
  }

  void expectAllFound() const { scene.expectFound(library, library.detect(scene.cloud)); }

  const Library library{parts(0, 10)};
  NamedScene scene{{parts(1, 1)[0], parts(3, 1)[0], parts(4, 1)[0], parts(7, 1)[0]}, crowded()};
  const Pose robot_from_camera = Random(3).pose(2);
};

TEST_F(Delivery, TheOrderOfThePointsTellsWhereTheSensorStood) {
  dropOrganization();
  scene.move(robot_from_camera);
  const Pose sensor = findSensor(scene.cloud);
  EXPECT_LT((sensor.translation() - robot_from_camera.translation()).norm(), 0.005);
  EXPECT_GT(sensor.linear().col(2).dot(robot_from_camera.linear().col(2)), 0.98);
  expectAllFound();
}

TEST_F(Delivery, TheLineOfSightIsAnyAxisOfACamerasFrame) {
  for (const Eigen::Vector3d& sight : {Eigen::Vector3d(1, 0, 0), Eigen::Vector3d(0, 0, -1)}) {
    Shape cloud = transformed(
        scene.cloud, Pose(Eigen::Quaterniond::FromTwoVectors(Eigen::Vector3d::UnitZ(), sight)));
    cloud.sensor.reset();
    EXPECT_TRUE(findSensor(cloud).linear().col(2).isApprox(sight));
  }
}

TEST_F(Delivery, AStatedPoseThatIsYetToBeApplied) {
  scene.cloud.sensor = robot_from_camera;
  EXPECT_TRUE(findSensor(scene.cloud).isApprox(Pose::Identity()));
  expectAllFound();
}

TEST_F(Delivery, ZerosThatWereMovedAlong) {
  for (std::size_t i = 0; i < scene.cloud.points.size(); ++i) {
    if (scene.cloud.points[i].hasNaN() || i % 640 < 60)
      scene.cloud.points[i].setZero();
  }
  scene.move(robot_from_camera);
  expectAllFound();
}

TEST_F(Delivery, ThroughAVoxelGridInAnotherFrame) {
  dropOrganization();
  scene.move(robot_from_camera);
  std::map<std::array<int, 3>, Eigen::Vector4f> sums;
  for (const Eigen::Vector3f& point : scene.cloud.points) {
    const Eigen::Array3i cell = (point.array() / 0.003F).floor().cast<int>();
    sums.try_emplace({cell.x(), cell.y(), cell.z()}, Eigen::Vector4f::Zero()).first->second +=
        point.homogeneous();
  }
  scene.cloud.points.clear();
  for (const auto& [cell, sum] : sums)
    scene.cloud.points.emplace_back(sum.hnormalized());
  expectAllFound();
}

TEST_F(Delivery, MergedFromTwoCamerasThatEachSeeOtherObjects) {
  // A board between two parts hides each from the camera on the other side.
  Shape world = synthetic::extrude(synthetic::circle({0, 0}, 0.45, 24), {}, -0.01, 0);
  synthetic::append(
      world, synthetic::extrude({{-0.005, -0.3}, {0.005, -0.3}, {0.005, 0.3}, {-0.005, 0.3}}, {}, 0,
                                0.35));
  scene.objects.clear();
  scene.names.clear();
  for (const auto& [number, x] : {std::pair(3, -0.16), {4, 0.16}}) {
    const Part part = makePart(number);
    const Eigen::AlignedBox3d box = boundingBox(part.mesh);
    const Pose pose(Eigen::Translation3d(x - box.center().x(), -box.center().y(), -box.min().z()));
    synthetic::append(world, part.mesh, pose);
    scene.objects.push_back({pose, 1});
    scene.names.push_back(part.name);
  }
  scene.cloud = {};
  for (const float side : {-1.F, 1.F}) {
    ScanOptions options{
        Eigen::Vector3f(side, 0.3F, 1).normalized(), 3, 500, {0.0004F, 1.5F, 0.15F}, 0, {}};
    const VirtualScan scan = scanShape(world, options);
    const Shape in_world = transformed(scan.cloud, scan.scan_from_model.inverse());
    for (std::size_t i = 0; i < in_world.points.size(); ++i)
      scene.cloud.points.emplace_back(in_world.position(i).cast<float>());
  }
  expectAllFound();
}

}  // namespace
}  // namespace shapeseek::test
