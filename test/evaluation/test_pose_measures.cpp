#include "support/blocks.h"

#include <shapeseek/evaluation/pose_measures.h>

#include <gtest/gtest.h>

namespace shapeseek::test {
namespace {

// Bare geometry, without the cost of indexing it.
class Shapes : public Collection {
 public:
  void add(const std::string& name, const Shape& shape) {
    infos_.emplace_back().name = name;
    shapes_.push_back(shape);
  }
  const std::vector<ModelInfo>& models() const override { return infos_; }
  Shape geometry(std::size_t model) const override { return shapes_.at(model); }
  Bytes record(std::size_t /*model*/, std::string_view /*kind*/) const override { return {}; }
  void forEachRecord(
      std::string_view /*kind*/,
      const std::function<void(std::size_t, std::string_view)>& /*visit*/) const override {}
  Bytes sharedRecord(std::string_view /*kind*/) const override { return {}; }

 private:
  std::vector<ModelInfo> infos_;
  std::vector<Shape> shapes_;
};

Pose turn(double degrees, const Eigen::Vector3d& axis) {
  return Pose(Eigen::AngleAxisd(degrees * M_PI / 180, axis.normalized()));
}

PoseJudge makeJudge() {
  const auto shapes = std::make_shared<Shapes>();
  shapes->add("block", block(0));
  shapes->add("box", boxMesh(0.1F, 0.06F, 0.03F));
  Shape tube;
  Random random(0);
  for (int i = 0; i < 20'000; ++i) {
    const float angle = random.uniform(0, 2 * M_PI);
    const float z = random.uniform(-0.05F, 0.05F);
    tube.points.emplace_back((0.04F + z / 2) * std::cos(angle), (0.04F + z / 2) * std::sin(angle),
                             z);
  }
  shapes->add("cone", tube);
  return PoseJudge(shapes);
}

class PoseMeasures : public testing::Test {
 protected:
  Recognition result(const std::string& model, const Pose& off = Pose::Identity()) const {
    Recognition placed;
    placed.model = model;
    placed.scan_from_model = pose_ * off;
    return placed;
  }

  std::optional<PoseError> errorOf(const std::string& model, const Pose& off) const {
    return judge_.errorIfRight(result(model, off), {model, pose_});
  }

  PoseJudge judge_ = makeJudge();
  Pose pose_ = Random(1).pose(5e6);
  Pose flip_ = turn(180, Eigen::Vector3d::UnitZ());
};

TEST_F(PoseMeasures, MeasuresAKnownErrorWhateverSymmetryIsAdded) {
  const Pose off = Eigen::Translation3d(0.0003, 0, 0.0004) * turn(0.7, {1, 2, 3});
  for (const Pose& symmetry : {Pose::Identity(), flip_}) {
    const PoseError error = errorOf("box", off * symmetry).value();
    EXPECT_NEAR(error.degrees, 0.7, 0.01);
    EXPECT_NEAR(error.distance, 0.0005, 1e-5);
  }
  const PoseError error = errorOf("cone", turn(1, {1, 0, 0}) * turn(77, {0, 0, 1})).value();
  EXPECT_NEAR(error.degrees, 1, 0.05);
}

TEST_F(PoseMeasures, RefusesAWrongPoseNameOrScale) {
  EXPECT_FALSE(errorOf("block", flip_));
  EXPECT_FALSE(errorOf("box", turn(90, {0, 0, 1})));
  EXPECT_FALSE(errorOf("box", Pose(Eigen::Translation3d(0, 0, 0.003))));  // 2.5% of its diameter.
  EXPECT_TRUE(errorOf("box", Pose(Eigen::Translation3d(0, 0, 0.002))));
  EXPECT_FALSE(judge_.errorIfRight(result("box"), {"block", pose_}));
  EXPECT_FALSE(judge_.errorIfRight(result("box"), {"box", pose_, 1.1}));
  EXPECT_TRUE(judge_.errorIfRight(result("block", flip_), {"block"}));
}

TEST_F(PoseMeasures, TalliesIdentifications) {
  IdentificationTally sum;
  const auto count = [&](bool match, bool ambiguous, std::vector<Recognition> results,
                         const std::string& truth) {
    Identification answer;
    answer.match = match;
    answer.ambiguous = ambiguous;
    answer.results = std::move(results);
    sum += tally(judge_, answer, {truth, pose_});
  };
  const Recognition right = result("block");
  const Recognition other = result("box");
  count(true, false, {right}, "block");
  count(true, false, {result("block", flip_), right}, "block");
  count(false, true, {other, other, right}, "block");
  count(false, true, {other, other, other, right}, "block");
  count(false, false, {right}, "block");
  count(true, false, {other}, "");
  count(false, true, {other}, "not stored");
  EXPECT_EQ((std::array{sum.scans, sum.first, sum.sure, sum.found, sum.wrong_match, sum.strangers,
                        sum.false_match, sum.false_ambiguous, sum.errors.size()}),
            (std::array<std::size_t, 9>{5, 3, 1, 2, 1, 2, 1, 1, 2}));
}

TEST_F(PoseMeasures, CountsEachTrueObjectOnce) {
  const Pose aside(Eigen::Translation3d(1, 0, 0));
  const DetectionTally counts =
      tally(judge_, {result("box", aside), result("box", aside * flip_), result("cone")},
            {{"box", pose_}, {"box", pose_ * aside}, {"block", pose_}, {"not stored", pose_}});
  EXPECT_EQ(counts.present, 3);
  EXPECT_EQ(counts.reported, 3);
  EXPECT_EQ(counts.right, 1);
}

}  // namespace
}  // namespace shapeseek::test
