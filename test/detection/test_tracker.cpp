#include <shapeseek/identification/tracker.h>

#include <gmock/gmock.h>

#include <atomic>

#include "detection/scenes.h"
#include "support/solids.h"
#include "synthetic/table_sequence.h"

namespace shapeseek::test {
namespace {

using testing::ElementsAre;

class Tracking : public testing::Test {
 protected:
  // Of each object, in the next frame. It is 0 for one that is not listed.
  std::vector<std::uint64_t> nextIds(bool with_camera_pose = false) {
    const Scene scene = sequence.nextFrame();
    const Pose world = with_camera_pose ? sequence.worldFromCamera() : Pose::Identity();
    answer = with_camera_pose ? tracker.track(scene.cloud, world) : tracker.track(scene.cloud);
    std::vector<std::uint64_t> ids(placed.size());
    for (const Detection& result : answer.results) {
      for (std::size_t i = 0; i < ids.size(); ++i) {
        if (library.isRight(result, placed[i].name, world * scene.objects[i].scene_from_model))
          ids[i] = result.id.value();
      }
    }
    EXPECT_EQ(std::ranges::count(ids, 0), std::ssize(ids) - std::ssize(answer.results));
    return ids;
  }

  // Two copies of a lever, a flange and a housing.
  const std::vector<NewModel> placed{parts(5, 1)[0], parts(5, 1)[0], parts(2, 1)[0],
                                     parts(7, 1)[0]};
  Library library{parts(0, 8)};
  synthetic::TableSequence sequence{
      {placed[0].shape, placed[1].shape, placed[2].shape, placed[3].shape}, {}};
  Tracker tracker{library.cascades()->identifier(), {5}};
  Detections answer;
};

TEST_F(Tracking, IdsAndSymmetricPosesHoldWhileObjectsAndTheCameraMove) {
  const std::vector<std::uint64_t> first = nextIds();
  ASSERT_THAT(first, testing::UnorderedElementsAre(1, 2, 3, 4));
  const auto flange_in_world = [&] {
    return sequence.worldFromCamera() *
           *std::ranges::find(answer.results, first[2], &Detection::id)->scan_from_model;
  };
  const Pose start = flange_in_world();
  for (int frame = 0; frame < 8; ++frame) {
    sequence.orbit(0.03);
    sequence.move(0, {0.003, 0}, 0.05);
    ASSERT_EQ(nextIds(), first) << frame;
    EXPECT_TRUE(flange_in_world().isApprox(start, 0.1));
  }
}

TEST_F(Tracking, AKnownCameraPoseCarriesIdsAcrossAJump) {
  const std::vector<std::uint64_t> first = nextIds(true);
  ASSERT_THAT(first, testing::Each(testing::Gt(0)));
  sequence.orbit(1);
  EXPECT_EQ(nextIds(true), first);
}

TEST_F(Tracking, APickedObjectLeavesAtOnceAndAnotherInItsPlaceIsNew) {
  const std::vector<std::uint64_t> first = nextIds();
  sequence.setPresent(3, false);
  EXPECT_THAT(nextIds(), ElementsAre(first[0], first[1], first[2], 0));
  sequence.setPresent(3, true);
  for (int frame = 0; frame < 3; ++frame)
    nextIds();
  EXPECT_THAT(nextIds(), ElementsAre(first[0], first[1], first[2], 5));
}

TEST_F(Tracking, AHiddenObjectKeepsItsIdForTheStatedFrames) {
  const std::uint64_t id = nextIds()[3];
  const auto id_after_hiding = [&](int frames) {
    sequence.hide(3);
    for (int frame = 0; frame < frames; ++frame)
      EXPECT_EQ(nextIds()[3], 0);
    sequence.hide(std::nullopt);
    std::uint64_t found = 0;
    for (int frame = 0; frame < 13 && found == 0; ++frame)
      found = nextIds()[3];
    return found;
  };
  EXPECT_EQ(id_after_hiding(5), id);
  EXPECT_GT(id_after_hiding(6), 4);
}

TEST_F(Tracking, AFirstFrameThatIsCutShortIsMadeUpFor) {
  std::atomic<int> questions = 0;
  DetectOptions options;
  options.is_cancelled = [&] { return ++questions > 6; };
  EXPECT_TRUE(tracker.track(sequence.nextFrame().cloud, options).cut_short);
  for (int frame = 0; frame < 16; ++frame)
    nextIds();
  EXPECT_THAT(nextIds(), testing::UnorderedElementsAre(1, 2, 3, 4));
}

TEST_F(Tracking, IdsOutliveAnEmptyFrameAndAChangeOfTheDatabaseButNotAReset) {
  const std::vector<std::uint64_t> first = nextIds();
  EXPECT_THAT(tracker.track(Shape()).reason, testing::HasSubstr("too few points"));
  library.removeModels({placed[3].name, parts(0, 1)[0].name});
  tracker.setIdentifier(library.cascades()->identifier());
  EXPECT_THAT(nextIds(), ElementsAre(first[0], first[1], first[2], 0));
  tracker.reset();
  EXPECT_THAT(nextIds(), testing::UnorderedElementsAre(0, 5, 6, 7));
}

}  // namespace
}  // namespace shapeseek::test
