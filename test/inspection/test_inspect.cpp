#include "inspection/bench.h"
#include "support/scratch_folder.h"
#include "synthetic/gauge_parts.h"
#include "synthetic/solids.h"

#include <shapeseek/common/error.h>
#include <shapeseek/io/file.h>
#include <shapeseek/io/shape_file.h>
#include <shapeseek/report/inspections.h>

#include <gmock/gmock.h>

#include <cstring>

namespace shapeseek {
namespace {

using test::workshop;
using testing::HasSubstr;
using Kind = SurfaceRegion::Kind;

struct Inspected {
  Inspected(std::size_t number, float depth, const InspectOptions& options = {}) {
    Random random(number);
    const synthetic::FlawedCloud flawed =
        synthetic::flawedCloud(test::inMillimetres(number).shape, depth, 0.03F, random).value();
    place = test::benchPose() * flawed.flaw.place.cast<double>();
    answer = workshop().inspect(transformed(flawed.cloud, test::benchPose()), options);
    deviation = answer.deviation.value();
  }

  Eigen::Vector3d place;
  Inspection answer;
  Deviation deviation;
};

TEST(Inspect, MeasuresDentsAndBumpsToATenth) {
  for (const auto& [number, depth] : {std::pair(2, 0.2F), {5, -0.2F}, {7, 1.F}, {2, -2.F}}) {
    SCOPED_TRACE(depth);
    const auto [place, answer, deviation] = Inspected(number, depth);
    EXPECT_EQ(answer.outcome, Outcome::kFail);
    ASSERT_FALSE(deviation.regions.empty());
    const SurfaceRegion& region = deviation.regions[0];
    EXPECT_EQ(region.kind, depth > 0 ? Kind::kMissing : Kind::kSurplus);
    EXPECT_NEAR(region.depth, -depth, 0.1 * std::abs(depth));
    EXPECT_LT((region.place - place).norm(), std::abs(depth) + 1.5);
    EXPECT_EQ(depth > 0 ? deviation.min : deviation.max, region.depth);
  }
}

TEST(Inspect, FindsNothingOnAnIntactPart) {
  for (const std::size_t number : {0, 1, 2, 6}) {
    const auto [place, answer, deviation] = Inspected(number, 0);
    EXPECT_TRUE(answer.match) << number;
    EXPECT_EQ(answer.outcome, Outcome::kPass) << number;
    EXPECT_NEAR(deviation.noise, 0.03, 0.005);
    EXPECT_GT(deviation.within, 0.999);
    EXPECT_LT(deviation.facet_error, 0.1);
  }
}

TEST(Inspect, TellsAShallowBendFromACoarseCurve) {
  Random random(0);
  const auto inspected = [&](const Shape& model, const Shape& part, float depth) {
    InspectOptions options;
    options.model = "part";
    const Shape scan = synthetic::flawedCloud(part, depth, 0.03F, random).value().cloud;
    return test::Library({{"part", model}}).inspect(scan, options).deviation.value();
  };
  // Were its two wide faces the facets of a curve, that would be millimetres from them.
  const Shape roof =
      synthetic::extrude({{-60, -1}, {60, -1}, {60, 0}, {0, 14}, {-60, 0}}, {}, 0, 90);
  for (int place = 0; place < 4; ++place)
    EXPECT_NEAR(inspected(roof, roof, -0.4F).max, 0.4, 0.04);

  const auto cam = [](int segments) {
    Shape mesh = synthetic::extrude(synthetic::circle({0, 0}, 40, segments), {}, 0, 30);
    synthetic::append(mesh, synthetic::extrude({{0, 0}, {60, 0}, {0, 20}}, {}, 5, 25));
    return mesh;
  };
  const Deviation deviation = inspected(cam(24), cam(192), 0);
  EXPECT_THAT(deviation.regions, testing::IsEmpty());
  EXPECT_NEAR(deviation.facet_error, 40 * (1 - std::cos(std::numbers::pi / 24)), 0.05);
}

TEST(Inspect, PassesADentWithinTheTolerance) {
  InspectOptions options;
  options.tolerance = 0.5;
  options.model = test::inMillimetres(2).name;
  EXPECT_EQ(Inspected(2, 0.3F, options).answer.outcome, Outcome::kPass);
  EXPECT_EQ(Inspected(2, 0.7F, options).answer.outcome, Outcome::kFail);
}

TEST(Inspect, NeverPassesWhatWasNotScanned) {
  HandScanOptions scanner;
  scanner.holder = HandScanOptions::Holder::kTurntable;
  scanner.sweep = 1.3F;
  InspectOptions options;
  options.tolerance = 1;
  const Inspection answer =
      workshop().inspect(test::scanOnBench(test::inMillimetres(2).shape, scanner), options);
  EXPECT_EQ(answer.outcome, Outcome::kIncomplete);
  const Deviation& deviation = answer.deviation.value();
  EXPECT_LT(deviation.scanned, 0.75);
  EXPECT_LT(deviation.max, 1);  // The table is no surplus.
  // The underside.
  EXPECT_NEAR(deviation.unscanned.at(0).model_place.z(), 0, 3);
}

TEST(Inspect, ListsClayApartAndAFractureAsMissing) {
  const Shape part = test::inMillimetres(7).shape;
  HandScanOptions scanner;
  scanner.holder = HandScanOptions::Holder::kClay;
  InspectOptions options;
  options.tolerance = 1;
  const Deviation with_clay =
      workshop()
          .inspect(test::scanOnBench(test::inMillimetres(5).shape, scanner), options)
          .deviation.value();
  EXPECT_THAT(with_clay.regions, testing::IsEmpty());
  EXPECT_EQ(with_clay.foreign.size(), 1U);

  const Deviation broken =
      workshop()
          .inspect(test::scanOnBench(part, test::brokenAt(part, 0.7F)), options)
          .deviation.value();
  EXPECT_TRUE(std::ranges::contains(broken.regions, Kind::kBrokenOff, &SurfaceRegion::kind));
  EXPECT_LT(broken.min, -1);
}

TEST(Inspect, MeasuresNothingAgainstAModelThatDoesNotFit) {
  const Inspection answer = workshop().inspect(test::scanOnBench(test::inMillimetres(104).shape));
  EXPECT_EQ(answer.outcome, Outcome::kUnidentified);
  EXPECT_FALSE(answer.deviation);
}

TEST(Inspect, RefusesWrongOptions) {
  const Shape scan = test::inMillimetres(2).shape;
  InspectOptions options;
  options.tolerance = -1;
  EXPECT_THROW(workshop().inspect(scan, options), UsageError);
  options = {};
  options.model = "none";
  EXPECT_THROW(workshop().inspect(scan, options), UsageError);
}

TEST(Inspect, WritesEachPointsDeviationAsAField) {
  const Deviation deviation = Inspected(2, 1).deviation;
  const test::ScratchFolder folder;
  writeDeviation(folder / "a.ply", deviation);
  EXPECT_EQ(readShape(folder / "a.ply").points.size(), deviation.distances.size());
  const FileBytes file(folder / "a.ply");
  EXPECT_THAT(file.view().substr(0, 200), HasSubstr("property float scalar_deviation\nend_header"));
  float last = 0;
  std::memcpy(&last, file.view().end() - sizeof(last), sizeof(last));
  EXPECT_EQ(last, deviation.distances.back());
}

TEST(Inspect, KeepsNamesInItsTableText) {
  EXPECT_EQ(inspectionCsvRow("=1+\"a\",b", {}),
            "\"'=1+\"\"a\"\",b\",unidentified,no match,,,,,,,,,,,\n");
  EXPECT_EQ(std::ranges::count(inspectionCsvFailure("a"), ','),
            std::ranges::count(inspectionCsvHeader(), ','));
}

}  // namespace
}  // namespace shapeseek
