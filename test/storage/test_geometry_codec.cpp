#include "support/solids.h"

#include <shapeseek/common/error.h>
#include <shapeseek/common/random.h>
#include <shapeseek/geometry/cleaning.h>
#include <shapeseek/geometry/kd_tree.h>
#include <shapeseek/geometry/sampling.h>
#include <shapeseek/storage/geometry_codec.h>
#include <shapeseek/synthetic/parts.h>

#include <gtest/gtest.h>
#include <meshoptimizer.h>
#include <zstd.h>

namespace shapeseek {
namespace {

// The farthest that a point of one shape lies from every point of the other.
double farthestFrom(const Shape& one, const Shape& other) {
  const KdTree tree(other.points);
  double farthest = 0;
  for (std::size_t i = 0; i < one.points.size(); ++i) {
    const std::size_t j = tree.nearest((one.position(i) - other.origin).cast<float>()).index;
    farthest = std::max(farthest, (one.position(i) - other.position(j)).norm());
  }
  return farthest;
}

Shape randomCloud(std::size_t count) {
  Random random(1);
  Shape cloud;
  for (std::size_t i = 0; i < count; ++i) {
    cloud.points.emplace_back(random.uniform(), random.uniform(), random.uniform());
    cloud.normals.push_back(random.direction());
  }
  return cloud;
}

TEST(GeometryCodec, KeepsItsErrorBoundAtAnySizeAndPlace) {
  Random random(0);
  for (std::size_t number = 0; number < 12; ++number) {
    const Shape source = number < 10 ? makePart(number).mesh : randomCloud(20'000);
    const double scale = std::pow(10, random.uniform(-3, 4));
    const Shape shape = cleaned(transformed(source, random.pose(5e6), scale));
    const Shape stored = unpackGeometry(packGeometry(shape));
    const double bound = kGeometryError * boundingBox(shape).sizes().maxCoeff();
    EXPECT_LE(farthestFrom(shape, stored), bound) << number;
    EXPECT_LE(farthestFrom(stored, shape), bound) << number;
    EXPECT_EQ(stored.triangles.size(), shape.triangles.size());
    EXPECT_NEAR(surfaceArea(stored), surfaceArea(shape), 1e-3 * surfaceArea(shape));
  }
}

TEST(GeometryCodec, KeepsTheUnitSensorAndNormalsOfACloud) {
  Shape cloud = randomCloud(500);
  cloud.unit = 0.0254;
  cloud.sensor = Random(2).pose(3);
  const Shape stored = unpackGeometry(packGeometry(cloud));
  EXPECT_EQ(stored.unit, 0.0254);
  EXPECT_TRUE(stored.sensor.value().isApprox(*cloud.sensor));
  ASSERT_EQ(stored.normals.size(), 500);
  const KdTree tree(cloud.points);
  for (std::size_t i = 0; i < 500; ++i) {
    const std::size_t j = tree.nearest(stored.position(i).cast<float>()).index;
    EXPECT_GT(stored.normals[i].dot(cloud.normals[j]), std::cos(M_PI / 180));
  }
}

TEST(GeometryCodec, IgnoresTheOrderOfPointsAndThoseThatAreNoMeasurements) {
  Shape cloud = randomCloud(500);
  cloud.normals.clear();
  const Bytes packed = packGeometry(cloud);
  cloud.points.insert(cloud.points.end(), {{NAN, 0, 0}, {0, INFINITY, 0}, {0, 0, 0}});
  Random(3).shuffle(cloud.points);
  EXPECT_EQ(packGeometry(cloud), packed);
}

TEST(GeometryCodec, RefusesAShapeWithoutExtent) {
  Shape point;
  EXPECT_THROW(packGeometry(point), InputError);
  point.points.assign(50, {1, 2, 3});
  EXPECT_THROW(packGeometry(point), InputError);
}

TEST(GeometryCodec, RefusesEveryCutRecord) {
  const Bytes packed = packGeometry(boxMesh(1, 2, 3));
  for (std::size_t size = 0; size < packed.size(); ++size)
    EXPECT_THROW(unpackGeometry(packed.substr(0, size)), DatabaseError) << size;
}

TEST(GeometryCodec, StoresVersionZeroOfBothCodecsWhateverTheDefault) {
  Shape triangle;
  triangle.points = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
  triangle.triangles = {{0, 1, 2}};
  const Bytes packed = packGeometry(triangle);
  meshopt_encodeIndexVersion(1);
  EXPECT_EQ(packGeometry(triangle), packed);

  Bytes plain(1000, 0);
  plain.resize(ZSTD_decompress(plain.data(), plain.size(), packed.data(), packed.size()));
  ByteReader reader(plain);
  reader.take(20, sizeof(double));
  for (const char first_byte : {'\xa0', '\xa0', '\xe0'})  // Its low four bits are the version.
    EXPECT_EQ(reader.readText().at(0), first_byte);
}

}  // namespace
}  // namespace shapeseek
