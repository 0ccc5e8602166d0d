#include <shapeseek/common/error.h>
#include <shapeseek/common/polygon.h>
#include <shapeseek/geometry/sampling.h>
#include <shapeseek/recognition/recognizer.h>
#include <shapeseek/search/duplicate_finder.h>
#include <shapeseek/synthetic/parts.h>

#include <gtest/gtest.h>

#include "support/solids.h"
#include "synthetic/solids.h"

namespace shapeseek {
namespace {

Shape movedPart(const Shape& shape, std::uint64_t seed, double scale = 1) {
  return transformed(shape, Random(seed).pose(1), scale);
}

bool areSamePart(const Shape& one, const Shape& other) {
  return findCongruence(Solid(one), Solid(movedPart(other, 7))).has_value();
}

// 100 across, with holes of 3.
Shape drilledDisc(const std::vector<Eigen::Vector2d>& centres, int segments, double thickness = 4) {
  std::vector<Outline> holes;
  holes.reserve(centres.size());
  for (const Eigen::Vector2d& centre : centres)
    holes.push_back(synthetic::circle(centre, 1.5, segments));
  return synthetic::extrude(synthetic::circle({0, 0}, 50, segments), holes, 0, thickness);
}

TEST(Congruence, FindsTheKnownPose) {
  const Solid lever(makePart("lever", 1).mesh);
  const Pose pose = Random(3).pose(1);
  const auto found =
      findCongruence(lever, Solid(transformed(makePart("lever", 1, {20}).mesh, pose)));
  ASSERT_TRUE(found);
  EXPECT_LT((found->rotation - pose.linear().cast<float>()).norm(), 0.005F);
}

TEST(Congruence, TellsAnotherMeshFromDecoysInEveryFamily) {
  for (const PartFamily& family : kPartFamilies) {
    SCOPED_TRACE(family.name);
    const Shape part = makePart(family.name, 2).mesh;
    const Solid solid(part);
    const auto is_same = [&](const Shape& other, double scale = 1) {
      return findCongruence(solid, Solid(movedPart(other, 5, scale))).has_value();
    };
    EXPECT_TRUE(is_same(makePart(family.name, 2, {48}).mesh));
    EXPECT_FALSE(is_same(part, 1.02));
    EXPECT_FALSE(family.is_chiral && is_same(mirrored(part)));
    EXPECT_FALSE(family.can_be_drilled && is_same(makePart(family.name, 2, {32, true}).mesh));
  }
}

TEST(Congruence, TurnsARoundPartUntilItsSmallHolesMeet) {
  const Shape disc = drilledDisc({{30, 0}, {0, 20}}, 48);
  EXPECT_TRUE(areSamePart(disc, drilledDisc({{18, 24}, {-16, 12}}, 36)));
  EXPECT_FALSE(areSamePart(disc, drilledDisc({{30, 0}, {-12, 16}}, 48)));
  EXPECT_FALSE(areSamePart(disc, drilledDisc({{30, 0}}, 48)));
  EXPECT_FALSE(areSamePart(disc, drilledDisc({{30, 0}, {0, 20}}, 48, 4.5)));
}

TEST(Congruence, IgnoresInnerFacesAndTakesACloudForItsMesh) {
  EXPECT_TRUE(areSamePart(boxMesh(2, 2, 2), boxMesh(2, 2, 2)));
  Shape halves;
  addBox(halves, {0, 0, 0}, {1, 2, 2});
  addBox(halves, {0, 0, 1}, {1, 2, 3});
  EXPECT_TRUE(areSamePart(boxMesh(1, 2, 3), halves));

  const Shape figure = makePart("figure", 0).mesh;
  Random random(0);
  Shape cloud = figure;
  cloud.triangles.clear();
  cloud.points = sampleMesh(figure, 20000, random).points;
  EXPECT_TRUE(areSamePart(figure, cloud));
  EXPECT_FALSE(areSamePart(figure, mirrored(cloud)));
}

std::shared_ptr<const Searcher> indexedForSearch(const std::vector<NewModel>& models) {
  RecognizerOptions options;
  options.tasks = Tasks::kSearch;
  Recognizer recognizer(Database(), options);
  recognizer.addModels(models);
  return recognizer.cascades()->searcher();
}

using Names = std::vector<std::vector<std::string>>;

Names namesOf(const std::vector<DuplicateGroup>& groups) {
  Names names(groups.size());
  for (std::size_t i = 0; i < groups.size(); ++i) {
    for (const ModelInfo& model : groups[i])
      names[i].push_back(model.name);
  }
  return names;
}

TEST(DuplicateFinder, GroupsByTrueShapeInAnyUnitAtAnyThreadCount) {
  const Shape bracket = makePart("bracket", 0).mesh;
  const auto in_millimetres = [&](std::optional<double> unit) {
    Shape shape = movedPart(bracket, 1, 1000);
    shape.unit = unit;
    return shape;
  };
  const DuplicateFinder finder(
      indexedForSearch({{"a", bracket},
                        {"a-mm", in_millimetres(0.001)},
                        {"a-no-unit", in_millimetres({})},
                        {"b", mirrored(bracket)},
                        {"b-fine", movedPart(mirrored(makePart("bracket", 0, {64}).mesh), 2)},
                        {"drilled", makePart("bracket", 0, {32, true}).mesh},
                        {"larger", movedPart(bracket, 3, 1.05)},
                        {"gear", makePart("gear", 0).mesh}}));
  const Names expected{{"a", "a-mm", "a-no-unit"}, {"b", "b-fine"}};
  EXPECT_EQ(namesOf(finder.find()), expected);
  withThreads(1, [&] { EXPECT_EQ(namesOf(finder.find()), expected); });

  DuplicateOptions options;
  options.filter = [](const ModelInfo& model) { return model.name[0] == 'b'; };
  EXPECT_EQ(namesOf(finder.find(options)), Names{expected[1]});
  options.congruence.tolerance = 0;
  EXPECT_THROW(finder.find(options), UsageError);
}

TEST(DuplicateFinder, JoinsTwoCrowdsOfCopies) {
  std::vector<NewModel> models;
  models.reserve(16);
  for (int copy = 0; copy < 16; ++copy)
    models.push_back({std::to_string(copy), makePart("flange", 0, {copy < 8 ? 20 : 32}).mesh});
  const auto groups = DuplicateFinder(indexedForSearch(models)).find();
  ASSERT_EQ(groups.size(), 1);
  EXPECT_EQ(groups[0].size(), 16);
}

}  // namespace
}  // namespace shapeseek
