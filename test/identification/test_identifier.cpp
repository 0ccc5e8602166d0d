#include <shapeseek/common/error.h>
#include <shapeseek/geometry/cloud_statistics.h>
#include <shapeseek/geometry/sampling.h>

#include <gmock/gmock.h>

#include "support/blocks.h"
#include "support/library.h"

namespace shapeseek::test {
namespace {

constexpr std::size_t kFigure = 4;  // Of the generated parts. No view of it fits another pose.

class Identify : public testing::Test {
 protected:
  const std::vector<NewModel> models = parts(0, 6);
  const NewModel& figure = models[kFigure];
  const VirtualScan scan = view(figure.shape);

  bool isFound(const Library& library, const Shape& query, const IdentifyOptions& options = {}) {
    return library.isMatch(library.identify(query, options), figure.name, scan.scan_from_model);
  }
};

TEST_F(Identify, GivesAnExactPoseAndItsEvidence) {
  const Library library(models);
  const Identification answer = library.identify(scan.cloud);
  ASSERT_TRUE(answer.match);
  const Recognition& best = answer.results[0];
  const Pose error = scan.scan_from_model.inverse() * best.scan_from_model.value();
  EXPECT_LT(Eigen::AngleAxisd(error.linear()).angle(), 0.3 * M_PI / 180);
  EXPECT_LT(error.translation().norm(), 0.0003);
  EXPECT_GT(best.evidence.explained, 0.98);
  EXPECT_NEAR(best.evidence.residual, 0.00025, 0.00015);
  EXPECT_NEAR(best.evidence.seen, 0.45, 0.2);
  EXPECT_GT(best.evidence.covered, 0.9);
  EXPECT_LT(best.evidence.violated, 0.01);

  const Identification unknown = library.identify(view(makePart(kFigure + 10).mesh).cloud);
  EXPECT_FALSE(unknown.match || unknown.ambiguous || unknown.unit_ratio);
}

TEST_F(Identify, TakesFewPointsManyPointsAndOpenMeshes) {
  const Library library(models);
  Random random(0);
  Shape few = scan.cloud;
  few.points = thinnedTo(few.points, 200, random);
  EXPECT_TRUE(isFound(library, few));

  const Shape posed = transformed(figure.shape, scan.scan_from_model);
  Shape open = posed;
  const float middle = medianPoint(posed.points).z();
  const auto is_far = [&](const Triangle& face) { return posed.points[face[0]].z() > middle; };
  open.triangles.erase(std::remove_if(open.triangles.begin(), open.triangles.end(), is_far),
                       open.triangles.end());
  EXPECT_TRUE(isFound(library, open));

  Shape many = posed;
  many.triangles.clear();
  many.points = sampleMesh(open, 300'000, random).points;
  EXPECT_TRUE(isFound(library, many));
}

TEST_F(Identify, TakesAScanHoweverItIsDelivered) {
  const Library library(models);
  const Pose away = Random(5).pose(2);
  Shape moved = transformed(scan.cloud, away);
  moved.sensor.reset();
  EXPECT_TRUE(library.isMatch(library.identify(moved), figure.name, away * scan.scan_from_model));

  const double plain = library.identify(scan.cloud).results.at(0).probability;
  Shape repeated = scan.cloud;
  repeated.points.append_range(scan.cloud.points);
  EXPECT_EQ(library.identify(repeated).results.at(0).probability, plain);
  for (const float no_data : {-9999.F, 1e5F}) {
    Shape padded = scan.cloud;
    padded.points.resize(3 * padded.points.size(), Eigen::Vector3f::Constant(no_data));
    EXPECT_EQ(library.identify(padded).results.at(0).probability, plain);
  }
}

TEST_F(Identify, FindsMostScansOfEveryKindOfSensor) {
  const Library library(models);
  for (std::size_t kind = 0; kind < kSensorKindNames.size(); ++kind) {
    int matches = 0;
    for (std::uint64_t seed = 0; seed < 5; ++seed) {
      ScanOptions options;
      options.sensor_kind = static_cast<SensorKind>(kind);
      options.seed = seed;
      const Identification answer = library.identify(scanShape(figure.shape, options).cloud);
      matches += answer.match && answer.results[0].model == figure.name ? 1 : 0;
    }
    EXPECT_GE(matches, 3) << kSensorKindNames[kind];
  }
}

TEST_F(Identify, MatchesNeitherRandomPointsNorASmallerCopy) {
  const Library library(models);
  EXPECT_FALSE(
      library.identify(view(transformed(figure.shape, Pose::Identity(), 0.95)).cloud).match);
  Random random(0);
  for (int blob = 0; blob < 10; ++blob) {
    Shape cloud;
    cloud.points.resize(100);
    for (Eigen::Vector3f& point : cloud.points)
      point = 0.015F * random.normal() * random.direction();
    const Identification answer = library.identify(cloud);
    EXPECT_FALSE(answer.match || answer.ambiguous) << blob;
  }
}

TEST_F(Identify, AsksForTheCallersProbabilityAndSaysWhyItRefuses) {
  const Library library(models);
  const Identification usual = library.identify(scan.cloud);
  EXPECT_GT(usual.results.at(0).probability, 0.9);
  EXPECT_EQ(usual.reason, "");
  IdentifyOptions options;
  options.min_probability = 1;
  const Identification strict = library.identify(scan.cloud, options);
  EXPECT_FALSE(strict.match);
  EXPECT_THAT(strict.reason, testing::HasSubstr(figure.name));
  options.min_probability = 0;
  EXPECT_THROW(library.identify(scan.cloud, options), UsageError);
}

TEST_F(Identify, MeasuresAPoseFromAnySourceAndLeavesItAsItIs) {
  const Library library(models);
  EXPECT_GT(library.measure(scan.cloud, {figure.name, scan.scan_from_model}).probability, 0.8);
  const Pose turned = scan.scan_from_model * Eigen::AngleAxisd(0.5, Eigen::Vector3d::UnitX());
  const Recognition wrong = library.measure(scan.cloud, {figure.name, turned});
  EXPECT_LT(wrong.probability, 0.1);
  EXPECT_TRUE(wrong.scan_from_model->isApprox(turned, 1e-5));
}

TEST(AnyScale, ThreeFacesOfABoxGiveItsSize) {
  const Library library({{"box", boxMesh(0.2F, 0.1F, 0.06F)}});
  IdentifyOptions options;
  options.any_scale = true;
  for (const Eigen::Vector3f& direction :
       {Eigen::Vector3f(3, -4, 4), Eigen::Vector3f(2, 5, 2.5F), Eigen::Vector3f(4, 2, 5)}) {
    const VirtualScan scan = view(boxMesh(0.22F, 0.11F, 0.066F), direction);
    EXPECT_NEAR(library.identify(scan.cloud, options).results.at(0).scale, 1.1, 0.022);
  }
}

TEST_F(Identify, TakesModelsThatAreNoisyClouds) {
  std::vector<NewModel> clouds = models;
  Random random(0);
  for (NewModel& model : clouds) {
    model.shape.points = sampleMesh(model.shape, 15'000, random).points;
    model.shape.triangles.clear();
    for (Eigen::Vector3f& point : model.shape.points)
      point += 0.0003F * random.normal() * random.direction();
  }
  const Identification answer = Library(clouds).identify(scan.cloud);
  EXPECT_TRUE(Library(models).isMatch(answer, figure.name, scan.scan_from_model));
}

TEST_F(Identify, BelievesStatedUnitsAndNeverGuessesOne) {
  std::vector<NewModel> in_millimetres = models;
  for (NewModel& model : in_millimetres) {
    model.shape = transformed(model.shape, Pose::Identity(), 1000);
    model.shape.unit.reset();
  }
  Shape query = scan.cloud;
  query.unit.reset();
  const Identification unstated = Library(in_millimetres).identify(query);
  EXPECT_FALSE(unstated.match || unstated.ambiguous);
  EXPECT_NEAR(unstated.unit_ratio.value(), 1000, 1e-6);

  for (NewModel& model : in_millimetres)
    model.shape.unit = 0.001;
  const Library library(in_millimetres);
  const Identification stated = library.identify(query);
  ASSERT_TRUE(stated.match);
  EXPECT_DOUBLE_EQ(stated.results[0].scale, 0.001);
  EXPECT_TRUE(stated.results[0].scan_from_model->isApprox(scan.scan_from_model, 0.005));

  IdentifyOptions tracking;
  tracking.guess = {figure.name, scan.scan_from_model};
  EXPECT_EQ(library.identify(query, tracking).results.size(), 1U);
}

TEST_F(Identify, FindsTheSizeOnlyWhenAsked) {
  const Library library(models);
  const Shape larger = transformed(scan.cloud, Pose::Identity(), 3.7);
  EXPECT_FALSE(library.identify(larger).match);
  IdentifyOptions options;
  options.any_scale = true;
  const Identification answer = library.identify(larger, options);
  ASSERT_TRUE(answer.match);
  EXPECT_EQ(answer.results[0].model, figure.name);
  EXPECT_NEAR(answer.results[0].scale, 3.7, 0.02);
}

TEST_F(Identify, RefinesAGuessAndSearchesIfItIsWrong) {
  const Library library(models);
  IdentifyOptions options;
  options.guess = {figure.name, Eigen::Translation3d(0.005, -0.004, 0.003) * scan.scan_from_model *
                                    Eigen::AngleAxisd(0.15, Eigen::Vector3d::UnitY())};
  EXPECT_TRUE(isFound(library, scan.cloud, options));
  EXPECT_EQ(library.identify(scan.cloud, options).results.size(), 1U);
  options.guess->model = models[0].name;
  EXPECT_TRUE(isFound(library, scan.cloud, options));
  options.guess->model = "unknown";
  EXPECT_THROW(library.identify(scan.cloud, options), UsageError);
}

TEST_F(Identify, NeverMatchesWhenCutShort) {
  const Library library(models);
  bool had_best_so_far = false;
  for (int allowed = 0;; ++allowed) {
    std::atomic<int> asked = 0;
    IdentifyOptions options;
    options.is_cancelled = [&] { return ++asked > allowed; };
    const Identification answer = library.identify(scan.cloud, options);
    ASSERT_EQ(answer.match, !answer.cut_short);
    if (answer.match)
      break;
    had_best_so_far |= !answer.results.empty() &&
                       library.isRight(answer.results[0], figure.name, scan.scan_from_model);
  }
  EXPECT_TRUE(had_best_so_far);
  IdentifyOptions no_time;
  no_time.time_budget = 0;
  EXPECT_TRUE(library.identify(scan.cloud, no_time).cut_short);
}

TEST_F(Identify, AnswersTheSameOnOneThreadAndInAnyOrderOfIndexing) {
  const Identification one = Library(models).identify(scan.cloud);
  Identification other;
  withThreads(1, [&] { other = Library({models.rbegin(), models.rend()}).identify(scan.cloud); });
  ASSERT_EQ(one.results.size(), other.results.size());
  for (std::size_t i = 0; i < one.results.size(); ++i) {
    EXPECT_EQ(one.results[i].model, other.results[i].model);
    EXPECT_EQ(one.results[i].score, other.results[i].score);
  }
  EXPECT_EQ(one.results[0].scan_from_model->matrix(), other.results[0].scan_from_model->matrix());
}

}  // namespace
}  // namespace shapeseek::test
