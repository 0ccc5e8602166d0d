// One shape in every format, and as people save text.

#include "io/files.h"

#include <shapeseek/common/random.h>
#include <shapeseek/geometry/cleaning.h>

#include <cctype>

namespace shapeseek::test {
namespace {

using RoundTrip = FileTest;

Shape randomCloud(std::size_t count) {
  Random random(1);
  Shape cloud;
  for (std::size_t i = 0; i < count; ++i) {
    cloud.points.emplace_back(random.uniform(0.01F, 0.1F) * random.direction());
    cloud.normals.push_back(random.direction());
  }
  return cloud;
}

Shape randomSoup(std::uint32_t triangles) {
  Shape mesh;
  mesh.points = randomCloud(std::size_t{3} * triangles).points;
  for (std::uint32_t i = 0; i < triangles; ++i)
    mesh.triangles.push_back({3 * i, 3 * i + 1, 3 * i + 2});
  return mesh;
}

TEST_F(RoundTrip, ACloudKeepsItsVeryFloatsInEveryFormat) {
  const Shape cloud = randomCloud(600);
  for (const char* name : {"a.ply", "a.pcd", "a.off", "a.obj", "a.xyz", "a.csv", "a.txt"}) {
    for (const bool ascii : {false, true}) {
      writeShape(path(name), cloud, {{}, ascii});
      const Shape back = readShape(path(name));
      EXPECT_EQ(back.points, cloud.points) << name;
      EXPECT_EQ(back.normals, cloud.normals) << name;
      EXPECT_TRUE(back.origin.isZero(0)) << name;
    }
  }
}

TEST_F(RoundTrip, AColouredMeshKeepsItsFacesInEveryFormat) {
  const Shape mesh = randomSoup(100);
  for (const char* name : {"a.ply", "a.off", "a.obj", "pièce \"7\" 部品.STL"}) {
    for (const bool ascii : {false, true}) {
      writeShape(path(name), mesh, {std::vector<Color>(300, {10, 200, 30}), ascii});
      const Shape back = readShape(path(name));
      EXPECT_EQ(back.points, mesh.points) << name;
      EXPECT_EQ(back.triangles, mesh.triangles) << name;
    }
  }
}

TEST_F(RoundTrip, RowsAndSensorAreKept) {
  Shape cloud = randomCloud(12);
  cloud.points[5].setConstant(std::numeric_limits<float>::quiet_NaN());
  cloud.width = 4;
  cloud.sensor = Random(2).pose(1);
  for (const char* name : {"a.ply", "a.pcd"}) {
    for (const bool ascii : {false, true}) {
      writeShape(path(name), cloud, {std::vector<Color>(12), ascii});
      const Shape back = readShape(path(name));
      EXPECT_EQ(back.width, 4);
      EXPECT_FALSE(back.points.at(5).allFinite());
      EXPECT_EQ(back.points.at(6), cloud.points[6]);
      EXPECT_TRUE(back.sensor.value().isApprox(*cloud.sensor, 1e-6)) << name;
    }
  }
}

TEST_F(RoundTrip, SurveyCoordinatesKeepTheirPrecision) {
  Shape mesh = randomSoup(200);
  mesh.origin = {665187.515, 5648349.525, 241.7};
  for (const char* name : {"a.ply", "a.pcd", "a.off", "a.obj", "a.stl", "a.xyz"}) {
    writeShape(path(name), mesh);
    const Shape back = readShape(path(name));
    for (std::size_t i = 0; i < mesh.points.size(); ++i)
      ASSERT_LT((back.position(i) - mesh.position(i)).norm(), 1e-7) << name;
  }
}

TEST_F(RoundTrip, NoReturnPointsStayZeroBesideSurveyCoordinates) {
  const Shape cloud = cleaned(read("a.xyz",
                                   "0 0 0\n665187.515 5648349.525 0.035\nnan nan nan\n"
                                   "665187.525 5648349.545 0.065\n-1.#IND 1.#INF 1.#QNAN\n"));
  ASSERT_EQ(cloud.points.size(), 2);
  EXPECT_TRUE(boundingBox(cloud).sizes().isApprox(Eigen::Vector3d(0.01, 0.02, 0.03), 1e-5));
}

TEST_F(RoundTrip, TextIsReadHoweverItWasSaved) {
  const Shape mesh = randomSoup(4);
  for (const char* name : {"a.ply", "a.pcd", "a.off", "a.obj", "a.stl", "a.xyz"}) {
    writeShape(path(name), mesh, {{}, true});
    const std::string text(FileBytes(path(name)).view());
    std::string upper = text;
    std::string utf16 = "\xFF\xFE";
    for (char& c : upper) {
      utf16 += {c, '\0'};
      c = static_cast<char>(std::toupper(c));
    }
    for (const std::string& variant :
         {replaced(text, "\n", "\r\n"), replaced(text, "\n", "\r"), replaced(text, "\n", " \n\n"),
          replaced(text, " ", "\t"), replaced(text, ".", ","), "\xEF\xBB\xBF" + text, upper, utf16,
          text.substr(0, text.size() - 1)})
      EXPECT_EQ(read(name, variant).points, mesh.points) << name << '\n' << variant;
  }
}

TEST_F(RoundTrip, AFileCutAnywhereIsRefused) {
  const Shape mesh = randomSoup(3);
  for (const char* name : {"a.ply", "a.pcd", "a.stl"}) {
    writeShape(path(name), mesh);
    const std::string whole(FileBytes(path(name)).view());
    for (std::size_t size = 0; size < whole.size(); ++size)
      EXPECT_THROW(read(name, whole.substr(0, size)), InputError) << name << ' ' << size;
  }
}

TEST_F(RoundTrip, AFailedWriteLeavesTheOldFile) {
  saved("a.stl", "old");
  EXPECT_THROW(writeShape(path("a.stl"), randomCloud(3)), UsageError);
  EXPECT_EQ(FileBytes(path("a.stl")).view(), "old");
  EXPECT_THROW(writeShape(path("no/such/folder.ply"), randomCloud(3)), Error);
}

}  // namespace
}  // namespace shapeseek::test
