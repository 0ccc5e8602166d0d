#include <shapeseek/geometry/camera_info.h>
#include <shapeseek/io/scan_file.h>

#include <tiffio.h>

#include <format>

#include "io/files.h"

namespace shapeseek::test {
namespace {

using testing::HasSubstr;

// A frame of 20 x 18 pixels of a slanted, curved surface.
class DeviceFiles : public FileTest {
 protected:
  static constexpr std::uint32_t kWidth = 20;
  static constexpr std::uint32_t kHeight = 18;

  DeviceFiles() {
    for (std::uint32_t i = 0; i < kWidth * kHeight; ++i)
      millimetres_.push_back(1000 + i % kWidth * (i % kWidth) + 3 * (i / kWidth));
    options_.intrinsics = {30, 30, 9.5, 8.5};
    writeGreyImage(path("depth.png"), millimetres_, kWidth);
    truth_ = readScan(path("depth.png"), options_);
  }

  template <typename Value>
  std::vector<Value> depths(double scale) const {
    std::vector<Value> values;
    values.reserve(millimetres_.size());
    for (const std::uint16_t depth : millimetres_)
      values.push_back(static_cast<Value>(scale * depth));
    return values;
  }

  std::vector<float> coordinates(std::array<int, 3> order) const {
    std::vector<float> values;
    for (const Eigen::Vector3f& point : truth_.points)
      values.append_range(std::array{point[order[0]], point[order[1]], point[order[2]]});
    return values;
  }

  template <typename Value>
  static std::string npy(std::string_view type, std::string_view shape,
                         const std::vector<Value>& values, bool is_fortran = false) {
    const std::string header =
        std::format("{{'descr': '{}', 'fortran_order': {}, 'shape': ({}), }}  \n", type,
                    is_fortran ? "True" : "False", shape);
    std::string bytes =
        "\x93NUMPY" + packed('\1', '\0', static_cast<short>(header.size())) + header;
    for (const Value value : values)
      bytes += type[0] == '>' ? packed<true>(value) : packed(value);
    return bytes;
  }

  // Compressed and big-endian, in strips of 5 rows or in tiles of 16 x 16.
  template <typename Value>
  std::filesystem::path tiff(std::vector<Value> values, bool is_tiled = false) const {
    const std::size_t channels = values.size() / millimetres_.size();
    TIFF* file = TIFFOpen(path("frame.tif").c_str(), "wb");
    TIFFSetField(file, TIFFTAG_IMAGEWIDTH, kWidth);
    TIFFSetField(file, TIFFTAG_IMAGELENGTH, kHeight);
    TIFFSetField(file, TIFFTAG_SAMPLESPERPIXEL, channels);
    TIFFSetField(file, TIFFTAG_BITSPERSAMPLE, 8 * sizeof(Value));
    TIFFSetField(file, TIFFTAG_SAMPLEFORMAT,
                 std::is_integral_v<Value> ? SAMPLEFORMAT_UINT : SAMPLEFORMAT_IEEEFP);
    TIFFSetField(file, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
    TIFFSetField(file, TIFFTAG_COMPRESSION, COMPRESSION_LZW);
    const std::size_t width = is_tiled ? 16 : kWidth;
    const std::size_t height = is_tiled ? 16 : 5;
    TIFFSetField(file, is_tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, height);
    if (is_tiled)
      TIFFSetField(file, TIFFTAG_TILEWIDTH, width);
    values.resize(4 * values.size());
    for (std::uint32_t top = 0, index = 0; top < kHeight; top += height) {
      for (std::size_t left = 0; left < kWidth; left += width) {
        std::vector<Value> block;
        for (std::size_t row = top; row < top + height; ++row)
          block.append_range(
              std::span(&values[(row * kWidth + left) * channels], width * channels));
        (is_tiled ? TIFFWriteEncodedTile : TIFFWriteEncodedStrip)(file, index++, block.data(),
                                                                  block.size() * sizeof(Value));
      }
    }
    TIFFClose(file);
    return path("frame.tif");
  }

  void expectTheFrame(const std::filesystem::path& file) const {
    const Shape scan = readScan(file, options_);
    ASSERT_EQ(scan.points.size(), truth_.points.size());
    EXPECT_EQ(scan.width, kWidth);
    for (std::size_t i = 0; i < scan.points.size(); ++i)
      ASSERT_LT((scan.position(i) - truth_.position(i)).norm(), 1e-6) << i;
  }

  std::string scanRefusal(const std::filesystem::path& file) const {
    return failureOf([&] { readScan(file, options_); });
  }

  std::vector<std::uint16_t> millimetres_;
  ScanFileOptions options_;
  Shape truth_;
};

TEST_F(DeviceFiles, DepthsAreMillimetresAsIntegersAndMetresAsFloats) {
  expectTheFrame(saved("a.npy", npy("<u2", "18, 20", millimetres_)));
  expectTheFrame(saved("a.npy", npy(">f8", "18, 20, 1", depths<double>(0.001))));
  expectTheFrame(tiff(millimetres_));
  expectTheFrame(tiff(depths<float>(0.001), true));

  std::vector<int> by_columns;
  by_columns.reserve(millimetres_.size());
  for (std::size_t i = 0; i < millimetres_.size(); ++i)
    by_columns.push_back(millimetres_[i % kHeight * kWidth + i / kHeight]);
  expectTheFrame(saved("a.npy", npy("<i4", "18, 20", by_columns, true)));
}

TEST_F(DeviceFiles, FloatsInMillimetresNeedTheirUnit) {
  EXPECT_THAT(scanRefusal(tiff(depths<float>(1))), HasSubstr("--depth-scale"));
  options_.unit = 0.001;
  expectTheFrame(tiff(depths<float>(1)));
}

TEST_F(DeviceFiles, PointMapsAreOrganizedCloudsInEitherOrderOfChannels) {
  options_ = {};
  expectTheFrame(saved("a.npy", npy("<f4", "18, 20, 3", coordinates({0, 1, 2}))));
  expectTheFrame(tiff(coordinates({0, 1, 2})));
  expectTheFrame(tiff(coordinates({2, 1, 0}), true));
  EXPECT_EQ(read("a.npy", npy("<f4", "360, 3", coordinates({0, 1, 2}))).points, truth_.points);
}

TEST_F(DeviceFiles, OtherArraysAreRefused) {
  EXPECT_THAT(scanRefusal(saved("a.npy", npy("<u2", "19, 20", millimetres_))),
              HasSubstr("cut short"));
  EXPECT_THAT(scanRefusal(saved("a.npy", npy("<u2", "360,", millimetres_))), HasSubstr("shape"));
  EXPECT_THAT(scanRefusal(saved("a.npy", npy("|O", "18, 20", millimetres_))), HasSubstr("type"));
  EXPECT_THAT(scanRefusal(saved("a.npy", npy("<u2", "90000, 90000", millimetres_))),
              HasSubstr("limit"));
  EXPECT_THAT(scanRefusal(tiff(depths<std::uint8_t>(0.1))), HasSubstr("picture"));
  const std::string whole(FileBytes(tiff(millimetres_)).view());
  EXPECT_THAT(scanRefusal(saved("b.tif", whole.substr(0, whole.size() / 2))),
              HasSubstr("cut short"));

  std::string row;
  for (int column = 0; column < 64; ++column)
    row += "812,";
  EXPECT_THAT(refusal("a.csv", row + '\n' + row), HasSubstr("matrix of depths"));
}

TEST_F(DeviceFiles, CamerasComeFromOpen3dAndFromABinnedWindow) {
  options_.intrinsics.reset();
  options_.camera_file = saved("a.json", R"({"width": 20, "height": 18,
      "intrinsic_matrix": [30, 0, 0, 0, 30, 0, 9.5, 8.5, 1]})");
  expectTheFrame(path("depth.png"));
  options_.camera_file = saved("a.yaml", R"(
width: 100
height: 80
K: [60, 0, 29, 0, 30, 12.5, 0, 0, 1]
P: [60, 0, 29, -6, 0, 30, 12.5, 0, 0, 0, 1, 0]
binning_x: 2
roi: {x_offset: 10, y_offset: 4, width: 40, height: 18})");
  expectTheFrame(path("depth.png"));
  options_.is_rectified = true;
  truth_.origin.x() += 0.1;  // The baseline.
  expectTheFrame(path("depth.png"));
  EXPECT_DOUBLE_EQ(readScan(path("depth.png"), options_).sensor->translation().x(), 0.1);
}

TEST(CameraInfo, AnEquidistantLensImagesAnAngleAsARadius) {
  constexpr double kAngle = 1;
  CameraInfo camera = CameraInfo::pinhole({100, 100, -100 * kAngle * (1 + 0.1 - 0.02), 0});
  camera.distortion_model = "equidistant";
  camera.d = {0.1, -0.02, 0, 0};
  EXPECT_NEAR(camera.unproject({2}, 1, false).points[0].x(), 2 * std::tan(kAngle), 1e-5);
}

TEST_F(DeviceFiles, PlyFilesOfRealSenseAndPhotoneo) {
  const std::string file =
      "ply\nformat ascii 1.0\nobj_info Photoneo PLY PointCloud ( Width = 1; Height = 2; Ordered)\n"
      "element vertex 2\nproperty float32 x\nproperty float32 y\nproperty float32 z\n"
      "property uchar red\nproperty uchar green\nproperty uchar blue\nend_header\n"
      "1 2 3 \n10 20 30 \n4 5 6 \n10 20 30 \n";
  const Shape cloud = read("a.ply", file);
  EXPECT_EQ(cloud.position(1), Eigen::Vector3d(4, 5, 6));
  EXPECT_EQ(cloud.width, 1);
  EXPECT_THAT(refusal("a.ply", replaced(file, "4 5 6", "4 5")), HasSubstr("line"));
}

}  // namespace
}  // namespace shapeseek::test
