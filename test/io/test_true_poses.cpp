#include "support/scratch_folder.h"

#include <shapeseek/common/random.h>
#include <shapeseek/io/true_poses.h>

namespace shapeseek::test {
namespace {

TEST(TruePoses, ReadsWhatWasWritten) {
  const ScratchFolder folder;
  const Pose pose = Random(0).pose(1e6);
  writeTruePoses(folder / "t.csv", {{"scans/a, b.pcd", {{"=mug", pose}}}, {"c.pcd", {{""}}}});
  const TruePoses truth = readTruePoses(folder / "t.csv");
  ASSERT_EQ(truth.scenes.size(), 2);
  EXPECT_FALSE(truth.of_scenes);
  EXPECT_EQ(truth.scenes[0].file, folder / "scans/a, b.pcd");
  EXPECT_EQ(truth.scenes[0].objects.at(0).model, "=mug");
  EXPECT_TRUE(truth.scenes[0].objects[0].scan_from_model.value().isApprox(pose));
  EXPECT_FALSE(truth.scenes[1].objects.at(0).scan_from_model);
}

TEST(TruePoses, GathersTheObjectsOfAScene) {
  const ScratchFolder folder;
  const TruePoses truth = readTruePoses(folder.save(
      "t.csv",
      "Scene;Model;Tolerance;Pose\r\na.pcd;mug;0,05;1 0 0 0,5 0 1 0 0 0 0 1 2\r\nb.pcd;;;\r\n"
      "a.pcd;can;;\r\n"));
  EXPECT_TRUE(truth.of_scenes);
  ASSERT_EQ(truth.scenes.at(0).objects.size(), 2);
  const TrueObject& mug = truth.scenes[0].objects[0];
  EXPECT_EQ(mug.tolerance, 0.05);
  EXPECT_EQ(mug.scan_from_model.value().translation(), Eigen::Vector3d(0.5, 0, 2));
}

TEST(TruePoses, NamesTheLineOfAFault) {
  const ScratchFolder folder;
  for (const std::string row : {"b,m,1 0 0 0", "b,m,2 0 0 0 0 2 0 0 0 0 2 0",
                                "b,m,-1 0 0 0 0 1 0 0 0 0 1 0", "a,m,", ",m,"}) {
    const auto path = folder.save("t.csv", "scan,model,pose\na,m,\n" + row);
    EXPECT_THAT(messageOf<InputError>([&] { readTruePoses(path); }), testing::HasSubstr("line 3"));
  }
}

}  // namespace
}  // namespace shapeseek::test
