#include "color_history.h"
#include "io/files.h"
#include "sensor_data.h"

namespace shapeseek::node {
namespace {

using test::packed;
using testing::HasSubstr;
using testing::ThrowsMessage;

const std::vector<Field> kFloats{{"x", 0, 7}, {"y", 4, 7}, {"z", 8, 7}};

TEST(CloudMessage, FieldsHaveAnyOrderTypePaddingAndByteOrder) {
  // Two rows of one point: z as int16, a spare byte, X as double, y as float, and 3 spare bytes.
  const std::string bytes = packed<true>(std::int16_t{-3}, 'a', 5'400'000.125, 2.F) + "bcd" +
                            packed<true>(std::int16_t{7}, 'a', 5'400'000.375, 4.F);
  const Shape cloud =
      decodeCloud({bytes, 1, 2, 18, true}, 15, {{"z", 0, 3}, {"X", 3, 8}, {"y", 11, 7}});
  ASSERT_EQ(cloud.points.size(), 2);
  EXPECT_EQ(cloud.position(0), Eigen::Vector3d(5'400'000.125, 2, -3));
  EXPECT_EQ(cloud.position(1), Eigen::Vector3d(5'400'000.375, 4, 7));
  EXPECT_EQ(cloud.width, 1);
}

TEST(CloudMessage, OneThatContradictsItselfIsRefused) {
  const std::string bytes = packed(1.F, 2.F, 3.F, 4.F, 5.F, 6.F);
  const auto refuses = [&](const Raster& raster, std::uint32_t step,
                           const std::vector<Field>& fields, const char* cause) {
    EXPECT_THAT([&] { decodeCloud(raster, step, fields); },
                ThrowsMessage<InputError>(HasSubstr(cause)));
  };
  refuses({bytes, 3, 1, 36}, 12, kFloats, "cannot hold 3x1");
  refuses({bytes, 1, 2, 13}, 12, kFloats, "cannot hold 1x2");
  refuses({bytes, 2, 1000, 1}, 12, kFloats, "cannot hold");
  refuses({bytes, UINT32_MAX, UINT32_MAX, 0}, UINT32_MAX, kFloats, "cannot hold");
  EXPECT_TRUE(
      decodeCloud({"", 0, 1, 0}, 12, kFloats).points.empty());  // A filter has left nothing.
  refuses({bytes, 2, 1, 24}, 11, kFloats, "z ends beyond");
  refuses({bytes, 2, 1, 24}, 12, {{"x", UINT32_MAX, 7}}, "x ends beyond");
  refuses({bytes, 2, 1, 24}, 12, {{"x", 0, 0}}, "unknown type");
  refuses({bytes, 2, 1, 24}, 12, {{"x", 0, 7}}, "needs the fields");
}

TEST(ColorMessages, ACloudsFieldAndAnImageOfTheSameTimeGiveColours) {
  std::vector<Field> fields = kFloats;
  fields.push_back({"rgb", 12, 7});
  Shape cloud = decodeCloud({packed(1.F, 2.F, 3.F, 0x010203), 1, 1}, 16, fields);
  EXPECT_THAT(cloud.colors, testing::ElementsAre(Color{1, 2, 3}));

  ColorHistory history;
  history.add(10, 1, decodeColors({"\4\5\6", 1, 1}, "bgr8"));
  history.add(11, 2, decodeColors({"\4\5", 2, 1}, "mono8"));
  cloud.width = 1;
  history.paint(10.5, cloud);
  EXPECT_THAT(cloud.colors, testing::ElementsAre(Color{1, 2, 3}));
  history.paint(10.01, cloud);
  EXPECT_THAT(cloud.colors, testing::ElementsAre(Color{6, 5, 4}));
  EXPECT_THROW(history.paint(11, cloud), InputError);
  EXPECT_THROW(decodeColors({"ab", 1, 1}, "yuv422"), InputError);
}

TEST(DepthMessage, MillimetresAndMetresGiveTheSamePoints) {
  CameraInfo camera = CameraInfo::pinhole({100, 100, 0, 0});
  camera.width = 2;
  const std::string millimetres = packed<true>(std::uint16_t{0}, std::uint16_t{2000});
  const std::string metres = packed(std::numeric_limits<float>::infinity(), 2.F);
  for (const Shape& cloud : {decodeDepth({millimetres, 2, 1, 4, true}, "16UC1", camera, false),
                             decodeDepth({metres, 2, 1, 8}, "32FC1", camera, false)}) {
    EXPECT_FALSE(cloud.points[0].allFinite());
    EXPECT_TRUE(cloud.points[1].isApprox(Eigen::Vector3f(0.02F, 0, 2)));
  }
  EXPECT_THROW(decodeDepth({metres, 2, 1, 8}, "rgb8", camera, false), InputError);
  EXPECT_THROW(decodeDepth({metres, 1, 2, 4}, "32FC1", camera, false), InputError);
}

TEST(CameraInfoMessage, BinningAndRegionMoveTheIntrinsics) {
  const struct {
    std::uint32_t width = 640, height = 480, binning_x = 2, binning_y = 0;
    struct {
      std::uint32_t x_offset = 100, y_offset = 40, width = 200, height = 100;
    } roi;
    std::string distortion_model = "plumb_bob";
  } info;
  const std::array<double, 9> k{500, 0, 320, 0, 500, 240, 0, 0, 1};
  const std::array<double, 12> p{400, 0, 300, -40, 0, 400, 200, 0, 0, 0, 1, 0};
  const CameraInfo camera = cameraInfoOf(info, k.data(), p.data(), {});
  const std::vector<float> depths(100UZ * 100, 1);
  EXPECT_TRUE(camera.unproject(depths, 100, false)
                  .position(0)
                  .isApprox(Eigen::Vector3d(-110. / 250, -200. / 500, 1), 1e-6));
  EXPECT_TRUE(camera.unproject(depths, 100, true)
                  .position(0)
                  .isApprox(Eigen::Vector3d(-100. / 200 + 0.1, -160. / 400, 1), 1e-6));
}

}  // namespace
}  // namespace shapeseek::node
