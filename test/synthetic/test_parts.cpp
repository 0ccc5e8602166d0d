#include <shapeseek/common/error.h>
#include <shapeseek/common/polygon.h>
#include <shapeseek/geometry/cleaning.h>
#include <shapeseek/synthetic/parts.h>

#include <gtest/gtest.h>

#include <set>

namespace shapeseek {
namespace {

double areaOf(const Shape& mesh) {
  double area = 0;
  for (const auto& [a, b, c] : mesh.triangles)
    area += (mesh.points[b] - mesh.points[a]).cross(mesh.points[c] - mesh.points[a]).norm() / 2;
  return area;
}

// In closed solids, each edge has an even number of faces.
bool isClosed(const Shape& mesh) {
  std::set<std::pair<std::uint32_t, std::uint32_t>> odd_edges;
  for (const Triangle& t : mesh.triangles) {
    for (std::size_t i = 0; i < 3; ++i) {
      const auto [place, is_new] = odd_edges.insert(std::minmax(t[i], t[(i + 1) % 3]));
      if (!is_new)
        odd_edges.erase(place);
    }
  }
  return odd_edges.empty();
}

TEST(Polygon, TrianglesCoverItButNotItsHoles) {
  const Outline u{{0, 0}, {9, 0}, {9, 9}, {6, 9}, {6, 3}, {3, 3}, {3, 9}, {0, 9}};
  const std::vector<Outline> holes{{{1, 4}, {2, 4}, {2, 8}, {1, 8}}, {{4, 1}, {4, 2}, {8, 1}}};
  Outline corners = u;
  for (const Outline& hole : holes)
    corners.insert(corners.end(), hole.begin(), hole.end());
  double area = 0;
  for (const auto& [a, b, c] : triangulate(u, holes))
    area += std::abs(signedArea({corners[a], corners[b], corners[c]}));
  EXPECT_DOUBLE_EQ(area, 81 - 18 - 4 - 2);
}

TEST(Parts, AreClosedAndOfAHandySize) {
  for (std::size_t number = 0; number < 60; ++number) {
    const Part part = makePart(number);
    const double size = boundingBox(part.mesh).sizes().maxCoeff();
    EXPECT_TRUE(size > 0.04 && size < 0.35) << part.name << ' ' << size;
    EXPECT_TRUE(isClosed(part.family.name == "figure" ? part.mesh : cleaned(part.mesh)))
        << part.name;
  }
}

TEST(Parts, FollowFromTheirNumberAlone) {
  EXPECT_EQ(makePart(21).name, "bracket-00021");
  EXPECT_EQ(makePart(21).mesh.points, makePart("bracket", 2).mesh.points);
  EXPECT_NE(makePart(21).mesh.points, makePart(31).mesh.points);
  EXPECT_THROW(makePart("teapot", 0), UsageError);
}

TEST(Parts, VariantsKeepTheOtherDimensions) {
  for (std::size_t number = 0; number < 30; ++number) {
    const Part part = makePart(number);
    const Shape finer = makePart(number, {48}).mesh;
    EXPECT_GT(finer.triangles.size(), part.mesh.triangles.size()) << part.name;
    EXPECT_NEAR(areaOf(finer) / areaOf(part.mesh), 1, 0.03) << part.name;

    const Shape drilled = makePart(number, {32, true}).mesh;
    EXPECT_EQ(drilled.points.size() - part.mesh.points.size(), part.family.can_be_drilled ? 64 : 0);
    EXPECT_TRUE(boundingBox(drilled).isApprox(boundingBox(part.mesh))) << part.name;
  }
}

TEST(Parts, AFigureBendsWithoutMuchStretching) {
  const Shape a = makePart("figure", 3).mesh;
  const Shape b = makePart("figure", 3, {32, false, 1}).mesh;
  ASSERT_EQ(a.triangles, b.triangles);
  float farthest = 0;
  for (std::size_t i = 0; i < a.points.size(); ++i)
    farthest = std::max(farthest, (a.points[i] - b.points[i]).norm());
  EXPECT_GT(farthest, 0.02);
  EXPECT_NEAR(areaOf(a) / areaOf(b), 1, 0.05);
}

TEST(Parts, AMirrorImageHasXReversed) {
  Shape shape = makePart(1).mesh;
  shape.origin = {5, 6, 7};
  EXPECT_EQ(mirrored(shape).position(3), shape.position(3).cwiseProduct(Eigen::Vector3d(-1, 1, 1)));
}

}  // namespace
}  // namespace shapeseek
