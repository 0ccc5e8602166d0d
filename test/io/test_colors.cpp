#include <shapeseek/io/camera_poses.h>
#include <shapeseek/io/scan_file.h>

#include <cstdio>  // For libjpeg's header.

#include <jpeglib.h>

#include "io/files.h"
#include "io/pictures.h"

namespace shapeseek::test {
namespace {

using Colors = FileTest;
using testing::ElementsAre;
using testing::HasSubstr;

std::string plainJpeg(Color color) {
  jpeg_error_mgr errors{};
  jpeg_compress_struct jpeg{};
  jpeg.err = jpeg_std_error(&errors);
  jpeg_create_compress(&jpeg);
  std::string bytes(2048, 0);
  auto* out = reinterpret_cast<unsigned char*>(bytes.data());
  std::size_t size = bytes.size();
  jpeg_mem_dest(&jpeg, &out, &size);
  jpeg.image_width = jpeg.image_height = 1;
  jpeg.input_components = 3;
  jpeg.in_color_space = JCS_RGB;
  jpeg_set_defaults(&jpeg);
  jpeg_start_compress(&jpeg, TRUE);
  JSAMPROW row = color.data();
  jpeg_write_scanlines(&jpeg, &row, 1);
  jpeg_finish_compress(&jpeg);
  jpeg_destroy_compress(&jpeg);
  return bytes.substr(0, size);
}

TEST_F(Colors, OfPointsComeBackFromEachFormat) {
  Shape cloud;
  cloud.points = {{1, 2, 3}, {4, 5, 6}};
  cloud.colors = {{200, 100, 7}, {0, 1, 255}};
  for (const char* name : {"a.ply", "a.pcd", "a.obj"}) {
    for (const bool ascii : {false, true}) {
      writeShape(path(name), cloud, {{}, ascii});
      EXPECT_EQ(readShape(path(name)).colors, cloud.colors) << name;
    }
  }
  // Older PCL wrote the float that has the bytes 0x00c86407.
  EXPECT_THAT(read("b.pcd", "FIELDS x y z rgb\nPOINTS 1\nDATA ascii\n1 2 3 1.8402982e-38\n").colors,
              ElementsAre(Color{200, 100, 7}));
}

TEST_F(Colors, OfAnObjsTextureAreFoundAsExportersNameIt) {
  const std::string square =
      "mtllib my part.mtl\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n"
      "vt 0 1\nvt 1 1\nvt 1 0\nvt 0 0\nusemtl print\nf 1/4 2/3 3/2 4/-4\n";
  EXPECT_TRUE(Paint::of(read("a.obj", square)).isEmpty());
  saved("my part.mtl", "newmtl print\r\nKd 0 0 0\r\nmap_Kd -s 1 1 1 C:\\art\\my print.png\r\n");
  EXPECT_TRUE(Paint::of(read("a.obj", square)).isEmpty());
  saved("my print.png", fourColorPng());
  expectFourColors(read("a.obj", square));
  saved("my print.png", plainJpeg({200, 100, 50}));
  EXPECT_LT((valuesOf(read("a.obj", square).texels.at(0).color) - Eigen::Array3f(200, 100, 50))
                .abs()
                .maxCoeff(),
            4);
  saved("my print.png", plainJpeg({}).substr(0, 30));
  EXPECT_EQ(read("a.obj", square).triangles.size(), 2);
  saved("my part.mtl", "newmtl print\nKd 0 1 0\n");
  EXPECT_EQ(read("a.obj", square).texels.at(0).color, kGreen);
}

TEST_F(Colors, OfAPlysTextureGoByVertexOrByFace) {
  saved("print.png", fourColorPng());
  const std::string head =
      "ply\nformat ascii 1.0\ncomment TextureFile print.png\nelement vertex 4\n"
      "property float x\nproperty float y\nproperty float z\n";
  const std::string faces = "element face 1\nproperty list uchar int vertex_indices\n";
  expectFourColors(
      read("a.ply", head + "property float texture_u\nproperty float texture_v\n" + faces +
                        "end_header\n0 0 0 0 0\n1 0 0 1 0\n1 1 0 1 1\n0 1 0 0 1\n4 0 1 2 3\n"));
  expectFourColors(read("b.ply", head + faces +
                                     "property list uchar float texcoord\nend_header\n"
                                     "0 0 0\n1 0 0\n1 1 0\n0 1 0\n4 0 1 2 3 8 0 0 1 0 1 1 0 1\n"));
}

TEST_F(Colors, OfADepthImageComeFromAFileOrAFolderOfTheSameSize) {
  std::filesystem::create_directory(path("rgb"));
  writeGreyImage(path("7.png"), {900, 900, 900, 900}, 2);
  ScanFileOptions options;
  options.intrinsics = {100, 100, 0, 0};
  options.color_image = saved("rgb/7.png", fourColorPng());
  EXPECT_THAT(readScan(path("7.png"), options).colors, ElementsAre(kRed, kGreen, kBlue, kWhite));
  options.color_image = path("rgb");
  EXPECT_THAT(readScan(path("7.png"), options).colors, ElementsAre(kRed, kGreen, kBlue, kWhite));
  writeGreyImage(path("8.png"), {900, 900}, 2);
  EXPECT_THAT(failureOf([&] { readScan(path("8.png"), options); }),
              HasSubstr("no PNG or JPEG of its name"));
  saved("rgb/8.jpg", plainJpeg(kRed));
  EXPECT_THAT(failureOf([&] { readScan(path("8.png"), options); }),
              HasSubstr("colour image has 1x1"));
}

using CameraPoses = FileTest;

TEST_F(CameraPoses, AreFoundByTheScansNameInAnyTable) {
  const std::string rows =
      "Scan,Pose\nb.png,1 0 0 5 0 1 0 0 0 0 1 0\na.png,1 0 0 0.5 0 1 0 0 0 0 1 0\n";
  for (const std::string& text :
       {rows, "My poses\r\n\r\n" +
                  replaced(replaced(replaced(rows, ",", ";"), "0.5", "0,5"), "\n", "\r\n")}) {
    const std::vector<Pose> poses =
        readCameraPoses(saved("poses.csv", text), {"views/a.png", "views/b.png"});
    EXPECT_EQ(poses.at(0).translation().x(), 0.5);
    EXPECT_EQ(poses.at(1).translation().x(), 5);
  }
  EXPECT_THAT(failureOf([&] { readCameraPoses(path("poses.csv"), {"c.png"}); }),
              HasSubstr("0 rows for c.png"));
}

}  // namespace
}  // namespace shapeseek::test
