#include <shapeseek/geometry/lens.h>
#include <shapeseek/io/bop.h>
#include <shapeseek/io/scan_file.h>

#include "io/files.h"

namespace shapeseek::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class DepthImages : public FileTest {
 protected:
  DepthImages() {
    std::filesystem::create_directories(image_.parent_path());
    writeGreyImage(image_, {1000, 0, 2000, 65535, 500, 4000}, 3);
    options_.intrinsics = {2, 4, 1, 0.5};
  }

  std::vector<std::size_t> keptPixels() const {
    const Shape scan = readScan(image_, options_);
    std::vector<std::size_t> kept;
    for (std::size_t i = 0; i < scan.points.size(); ++i) {
      if (scan.points[i].allFinite())
        kept.push_back(i);
    }
    return kept;
  }

  std::string failure() const {
    return failureOf([&] { readScan(image_, options_); });
  }

  std::filesystem::path image_ = path("000048/depth/000007.png");
  ScanFileOptions options_;
};

TEST_F(DepthImages, BecomeOrganizedCloudsInMetres) {
  const Shape scan = readScan(image_, options_);
  EXPECT_EQ(scan.width, 3);
  EXPECT_EQ(scan.unit, 1);
  EXPECT_EQ(scan.points[2], Eigen::Vector3f(1, -0.25, 2));
  EXPECT_THAT(keptPixels(), ElementsAre(0, 2, 4, 5));
  writeDepthImage(path("copy.png"), scan, 0.0001);
  options_.depth_scale = 0.0001;
  EXPECT_EQ(readScan(path("copy.png"), options_).points[5], scan.points[5]);
}

TEST_F(DepthImages, TakeTheirCameraFromAFile) {
  options_.intrinsics.reset();
  EXPECT_THAT(failure(), HasSubstr("needs its camera"));
  saved("000048/scene_camera.json",
        R"({"7": {"cam_K": [2,0,1,0,4,0.5,0,0,1], "depth_scale": 0.5}})");
  EXPECT_EQ(readScan(image_).points[2], Eigen::Vector3f(0.5, -0.125, 1));
  for (const auto& [name, text] :
       {std::pair("a.yaml",
                  "image_width: 3\nimage_height: 2\ncamera_matrix:\n  rows: 3\n"
                  "  data: [2, 0, 1,\n    0, 4, 0.5, 0, 0, 1]\n"),
        std::pair("b.txt",
                  "height: 2\r\nD: [0.0, 0.0]\r\nK: [2, 0, 1, 0, 4, 0.5, 0, 0, 1]\r\n---\r\n"),
        std::pair("mac.yaml", "height: 2\rK: [2, 0, 1, 0, 4, 0.5, 0, 0, 1]\r"),
        std::pair("camera.json", R"({"fx": 2, "fy": 4, "cx": 1, "cy": 0.5, "width": 3})")}) {
    options_.camera_file = saved(name, text);
    EXPECT_EQ(readScan(image_, options_).points[2], Eigen::Vector3f(1, -0.25, 2)) << name;
  }
  options_.camera_file = saved("c.yaml", "width: 640\nk: [2, 0, 1, 0, 4, 0.5, 0, 0, 1]");
  EXPECT_THAT(failure(), HasSubstr("calibrated for 640x2"));
  options_.camera_file = saved("d.yaml", "k: [0, 0, 0, 0, 0, 0, 0, 0, 0]");
  EXPECT_THAT(failure(), HasSubstr("not calibrated"));
}

TEST_F(DepthImages, DepthsCountFromTheSensorThatIsGiven) {
  ScanFileOptions options;
  options.sensor = Eigen::Vector3d(10, 0, 0);
  options.depth_range = {0, 7.5};
  const Shape scan = readScan(saved("row.xyz", "1.5 0 0\n2.2 0 0\n3.1 0 0\n"), options);
  EXPECT_TRUE(scan.points[0].hasNaN() && scan.points[1].hasNaN() && scan.points[2].allFinite());
  EXPECT_EQ(scan.sensor->translation(), options.sensor);
}

TEST_F(DepthImages, AreNarrowedByMaskBoxAndRange) {
  const ScanFileOptions whole = options_;
  options_.mask = path("mask.png");
  writeGreyImage(options_.mask, {0, 1, 1, 2, 2, 300}, 3);
  EXPECT_THAT(keptPixels(), ElementsAre(2, 4, 5));
  options_.label = 300;
  EXPECT_THAT(keptPixels(), ElementsAre(5));
  options_.label = 9;
  EXPECT_THAT(failure(), HasSubstr("no measured point"));
  writeGreyImage(options_.mask, {0, 1, 1, 2, 2, 300}, 2);
  EXPECT_THAT(failure(), HasSubstr("the mask has 2x3"));

  (options_ = whole).pixel_box = {1, 1, 5, 1};
  EXPECT_THAT(keptPixels(), ElementsAre(4, 5));
  (options_ = whole).box = {0.5, -1, 0, 9, 0, 9};
  EXPECT_THAT(keptPixels(), ElementsAre(2));
  (options_ = whole).depth_range = {0.8, 3};
  EXPECT_THAT(keptPixels(), ElementsAre(0, 2));
}

TEST_F(DepthImages, AreRefusedIfCutOrTooLarge) {
  options_.limits.max_points = 5;
  EXPECT_THAT(failure(), HasSubstr("limit of 5 pixels"));
  options_.limits = {};
  const FileBytes whole(image_);
  writeFile(image_, whole.view().substr(0, whole.view().size() - 20));
  EXPECT_THAT(failure(), HasSubstr("cut short"));
}

TEST(Lens, UndoesAFisheye) {
  // With k1 = 0.1, the ray at an angle of 1 from the axis is seen at 1 * (1 + 0.1 * 1) = 1.1.
  const Shape cloud = Lens({100, 100, -110, 0}, "equidistant", {0.1}).unproject({2}, 1);
  EXPECT_TRUE(cloud.points[0].isApprox(Eigen::Vector3f(2 * std::tan(1.F), 0, 2), 1e-4F));
}

TEST(Lens, UndoesDistortion) {
  // With k1 = 0.1, the ray x = 0.5 is seen at 0.5 * (1 + 0.1 * 0.25) = 0.5125.
  const Shape cloud = Lens({100, 100, -51.25, 0}, "plumb_bob", {0.1}).unproject({2}, 1);
  EXPECT_TRUE(cloud.points[0].isApprox(Eigen::Vector3f(1, 0, 2), 1e-5F));
  EXPECT_THROW(Lens({100, 100, 0, 0}, "omnidirectional", {0.1}), InputError);
}

using Bop = FileTest;

TEST_F(Bop, PosesGoRowByRow) {
  std::filesystem::create_directory(path("000048"));
  const std::vector<BopPose> truth = readBopPoses(saved(
      "000048/scene_gt.json",
      R"({"7": [{"cam_R_m2c": [0,-1,0,1,0,0,0,0,1], "cam_t_m2c": [1,2,600.5], "obj_id": 5}]})"));
  EXPECT_EQ(truth.at(0).camera_from_model * Eigen::Vector3d(1, 0, 0), Eigen::Vector3d(1, 3, 600.5));
  writeBopPoses(path("a.csv"), truth);
  EXPECT_EQ(FileBytes(path("a.csv")).view(),
            "scene_id,im_id,obj_id,score,R,t,time\n48,7,5,1,0 -1 0 1 0 0 0 0 1,1 2 600.5,-1\n");
  EXPECT_TRUE(
      readBopPoses(path("a.csv")).at(0).camera_from_model.isApprox(truth[0].camera_from_model));
}

TEST_F(Bop, NumbersComeFromNames) {
  EXPECT_EQ(bopId("models/obj_000012"), 12);
  EXPECT_EQ(bopSceneAndImage("test/000048/depth/000007.png"), std::pair(48, 7));
  EXPECT_THROW(bopId("mug"), InputError);
}

}  // namespace
}  // namespace shapeseek::test
