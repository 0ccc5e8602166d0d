#include <shapeseek/common/error.h>
#include <shapeseek/geometry/cleaning.h>
#include <shapeseek/geometry/sampling.h>
#include <shapeseek/geometry/surface.h>
#include <shapeseek/geometry/virtual_scanner.h>

#include <gtest/gtest.h>

#include "support/solids.h"

namespace shapeseek {
namespace {

double shareFacingOutward(const Surface& surface) {
  double outward = 0;
  for (std::size_t i = 0; i < surface.points.size(); ++i)
    outward += surface.normals[i].dot(surface.points[i]) > 0 ? 1 : 0;
  return outward / static_cast<double>(surface.points.size());
}

TEST(PointsWithoutAReturn, ChangeNoScanAndStaySoWhenMoved) {
  const Shape cloud = scanShape(boxMesh(1, 2, 3)).cloud;
  Shape frame = cloud;
  frame.points.insert(frame.points.end(), {{0, 0, 0}, {NAN, NAN, NAN}});
  EXPECT_EQ(scanShape(frame).cloud.points, scanShape(cloud).cloud.points);
  const Pose shift(Eigen::Translation3d(1, 2, 3));
  EXPECT_EQ(cleaned(transformed(frame, shift)).points.size(), cloud.points.size());
}

TEST(Cleaned, DropsWhatCarriesNoGeometry) {
  Shape mesh = boxMesh(1, 2, 3);
  addBox(mesh, {-0.5F, -1, -1.5F}, {0.5F, 1, 1.5F});
  mesh.points.emplace_back(100, 100, 100);
  mesh.points.emplace_back(NAN, 0, 0);
  mesh.triangles.push_back({0, 0, 16});
  mesh.triangles.push_back({0, 1, 17});
  const Shape clean = cleaned(mesh);
  EXPECT_EQ(clean.points, cleaned(boxMesh(1, 2, 3)).points);
  EXPECT_EQ(clean.points.size(), 8U);
  EXPECT_EQ(clean.triangles.size(), 12U);

  mesh.triangles.push_back({0, 1, 18});
  EXPECT_THROW(cleaned(mesh), InputError);

  Shape cloud;
  cloud.points = {{0, 0, 0}, {1, 2, 3}, {NAN, 0, 0}, {3, 2, 1}, {0, INFINITY, 0}};
  EXPECT_EQ(cleaned(cloud).points, (Points{{-1, 0, 1}, {1, 0, -1}}));
  EXPECT_EQ(cleaned(cloud).origin, Eigen::Vector3d(2, 2, 2));
}

TEST(MakeSurface, MeshGivesItsOuterSurfaceWhateverTheWinding) {
  Shape mesh = boxMesh(2, 2, 2);
  addBox(mesh, {-0.5F, -0.5F, -0.5F}, {0.5F, 0.5F, 0.5F});
  const Surface surface = makeSurface(mesh);
  for (const Eigen::Vector3f& point : surface.points)
    ASSERT_NEAR(point.cwiseAbs().maxCoeff(), 1, 1e-3);
  EXPECT_EQ(shareFacingOutward(surface), 1);
  EXPECT_NEAR(surface.points.size() * std::pow(surface.spacing, 2), 24, 3);
  EXPECT_NEAR(surface.spread, std::sqrt(5. / 3), 0.03);
}

TEST(MakeSurface, CompleteCloudFacesOutwardAndHasNoViewpoint) {
  Random random(1);
  Shape cloud;
  cloud.points = sampleMesh(boxMesh(1, 2, 3), 6000, random).points;
  cloud.origin = {0, 0, 8};
  const Surface surface = makeSurface(cloud);
  EXPECT_FALSE(surface.viewpoint);
  EXPECT_GT(shareFacingOutward(surface), 0.98);
}

TEST(MakeSurface, SingleViewKeepsItsSensorAndLosesStrayPoints) {
  ScanOptions options;
  options.faults.noise = 0.01F;
  Shape cloud = scanShape(boxMesh(1, 2, 3), options).cloud;
  for (int i = 0; i < 300; ++i)
    cloud.points.emplace_back(3 * cloud.points[i]);
  cloud.unit = 0.001;
  const Surface surface = makeSurface(cloud);
  ASSERT_TRUE(surface.viewpoint);
  EXPECT_LT((surface.viewpoint->cast<double>() / 0.001 + surface.shape->origin).norm(), 1e-3);
  EXPECT_LT(surface.radius, 0.0025);
  EXPECT_NEAR(surface.noise, 0.7e-5, 0.3e-5);

  cloud.sensor.reset();
  EXPECT_FALSE(makeSurface(transformed(cloud, Pose(Eigen::Translation3d(0, 30, -40)))).viewpoint);
}

TEST(MakeSurface, RefusesWhatHasNoSurface) {
  Shape cloud;
  EXPECT_THROW(makeSurface(cloud), InputError);
  cloud.points.assign(500, {1, 2, 3});
  EXPECT_THROW(makeSurface(cloud), InputError);
}

}  // namespace
}  // namespace shapeseek
