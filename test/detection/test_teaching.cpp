#include <shapeseek/common/error.h>
#include <shapeseek/common/statistics.h>
#include <shapeseek/registration/dense_model.h>
#include <shapeseek/synthetic/prints.h>
#include <shapeseek/teaching/teach.h>

#include <gmock/gmock.h>

#include "detection/scenes.h"
#include "synthetic/table_sequence.h"

namespace shapeseek::test {
namespace {

using testing::HasSubstr;

class Teaching : public testing::Test {
 protected:
  void addView(const Scene& scene, const std::optional<Pose>& camera = {}) {
    views.push_back({std::to_string(views.size()), scene.cloud, camera});
    truths.push_back(scene.objects.empty() ? Pose::Identity() : scene.objects[0].scene_from_model);
  }

  void addTurns() {
    for (int i = 0; i < 7; ++i) {
      Scene scene = sequence.nextFrame();
      illuminate(scene, {part}, {});
      addView(scene);
      sequence.move(0, {0.002, 0}, 0.9);
    }
  }

  // Each view that is used puts the model in the same place on the part, and it lies on the part.
  Pose expectTrue(const TaughtModel& taught) const {
    const Pose part_from_model =
        truths.back().inverse() * taught.views.back().scan_from_model.value();
    for (std::size_t i = 0; i < views.size(); ++i) {
      if (const std::optional<Pose>& pose = taught.views[i].scan_from_model) {
        EXPECT_TRUE((truths[i].inverse() * *pose).isApprox(part_from_model, 0.03)) << i;
      }
    }
    const DenseModel drawing(part);
    const Points points = transformed(taught.model, Pose(part_from_model.linear())).points;
    const Alignment shift{Eigen::Matrix3f::Identity(),
                          (part_from_model.translation() - drawing.shape().origin).cast<float>()};
    EXPECT_LT(drawing.shareOff(shift.apply({points, points}, points.size()), 0.0025F), 0.03F);
    return part_from_model;
  }

  const Shape part = printed(makePart(4).mesh, 0);
  synthetic::TableSequence sequence{{part}, {}};
  std::vector<TeachingView> views;
  std::vector<Pose> truths;
};

TEST_F(Teaching, ATurnedObjectIsFusedWithoutStraysAndThenDetected) {
  addView(makeScene({makePart(7).mesh}));
  addView(makeScene({}));
  addTurns();
  const TaughtModel taught = teach(views);
  EXPECT_THAT(taught.views[0].reason, HasSubstr("does not fit"));
  EXPECT_THAT(taught.views[1].reason, HasSubstr("no object"));
  EXPECT_EQ(std::ranges::count(taught.views, "", &TaughtView::reason), 7);
  EXPECT_THAT(taught.missing_sides, testing::ElementsAre("underside"));
  EXPECT_TRUE(taught.model.hasColors());
  const Pose part_from_model = expectTrue(taught);

  sequence.orbit(0.4);
  const Scene scene = sequence.nextFrame();
  const Library library({{"figure", taught.model}});
  EXPECT_TRUE(library.isRight(library.detect(scene.cloud).results.at(0), "figure",
                              scene.objects[0].scene_from_model * part_from_model));
}

TEST_F(Teaching, AViewOfTheObjectOnItsSideIsJoined) {
  SceneOptions options;
  options.camera = sequence.nextFrame().camera;
  Pose tipped = sequence.worldFromCamera() * sequence.nextFrame().objects[0].scene_from_model;
  tipped.prerotate(Eigen::AngleAxisd(0.9, Eigen::Vector3d::UnitX()));
  tipped.translation().z() -= boundingBox(transformed(part, tipped)).min().z();
  addView(makeFrame({part}, {tipped}, options));
  addTurns();
  const TaughtModel taught = teach(views);
  EXPECT_TRUE(taught.views[0].scan_from_model);
  expectTrue(taught);
}

TEST_F(Teaching, KnownCameraPosesAreUsedAndAWrongOneIsLeftOut) {
  for (int i = 0; i < 5; ++i) {
    addView(sequence.nextFrame(), sequence.worldFromCamera());
    sequence.orbit(1.25);
  }
  views[0].world_from_camera = views[2].world_from_camera;
  const TaughtModel taught = teach(views);
  EXPECT_FALSE(taught.views[0].scan_from_model);
  EXPECT_EQ(std::ranges::count(taught.views, "", &TaughtView::reason), 4);
  expectTrue(taught);

  views[1].world_from_camera.reset();
  EXPECT_THROW(teach(views), UsageError);
  EXPECT_THROW(teach({views[1]}), UsageError);
  EXPECT_THROW(teach({{"a", {}}, {"b", {}}}), InputError);
}

}  // namespace
}  // namespace shapeseek::test
