#include "arguments.h"

#include <algorithm>

namespace shapeseek::cli {
namespace {

template <typename T>
T checkedNumber(double number) {
  if (std::is_integral_v<T> && !(number >= 0 && number < 0x1p32 && number == std::floor(number)))
    throw UsageError("takes whole numbers that are not negative");
  return static_cast<T>(number);
}

template <typename T, std::size_t count>
auto intoArray(std::optional<std::array<T, count>>& values) {
  return [&values](const std::string& text) {
    const std::vector<double> numbers = Parser::parseNumbers(text, {count});
    std::transform(numbers.begin(), numbers.end(), values.emplace().begin(), checkedNumber<T>);
  };
}

}  // namespace

void declareDepthImages(Parser& parser, ScanFileOptions& options) {
  parser.option("--intrinsics", "FX,FY,CX,CY", "The camera of depth images, in pixels",
                intoArray(options.intrinsics));
  parser.option("--camera", "FILE", "Or a ROS camera_info YAML, or JSON of Open3D or BOP",
                [&options](const std::string& path) { options.camera_file = path; });
  parser.flag("--rectified", options.is_rectified, "Use the camera_info's P, and not K and D");
  parser.option("--depth-scale", "METRES", options.depth_scale,
                "One step of a depth image (default: BOP's; else 0.001, or 1 for floats)");
  parser.option("--color", "PATH",
                "A PNG or JPEG registered to the depth image, or a folder of them by name",
                [&options](const std::string& path) { options.color_image = path; });
}

void declareNarrowing(Parser& parser, ScanFileOptions& options) {
  parser.option("--mask", "PNG", "Only the pixels that are not 0 in this image",
                [&options](const std::string& path) { options.mask = path; });
  parser.option("--label", "N", "Only the pixels that have this value in the mask",
                [&options](const std::string& text) {
                  options.label = checkedNumber<std::uint32_t>(Parser::parseNumbers(text, {1})[0]);
                });
  parser.option("--pixel-box", "LEFT,TOP,WIDTH,HEIGHT", "Only these pixels",
                intoArray(options.pixel_box));
  parser.option("--box", "X0,Y0,Z0,X1,Y1,Z1", "Only the points between these corners",
                intoArray(options.box));
  parser.option("--depth-range", "NEAR,FAR", "Only the points at these depths from the sensor",
                intoArray(options.depth_range));
}

}  // namespace shapeseek::cli
