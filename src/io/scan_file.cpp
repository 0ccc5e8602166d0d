#include <shapeseek/common/statistics.h>
#include <shapeseek/io/scan_file.h>

#include "geometry/scene_viewpoint.h"
#include "io/camera_file.h"
#include "io/color_image.h"
#include "io/grid.h"
#include "io/png_image.h"
#include "io/text.h"

#include <algorithm>
#include <format>
#include <map>

namespace shapeseek {
namespace {

// Cameras write it, like 0, where they measured nothing.
constexpr std::uint32_t kSaturatedDepth = 65535;

io::PngImage readPng(const std::filesystem::path& path, const ReadOptions& limits) {
  return io::parseFile(path, [&](auto bytes) { return io::parsePng(bytes, limits.max_points); });
}

void checkScanFileOptions(const ScanFileOptions& options) {
  if (options.intrinsics && !options.camera_file.empty())
    throw UsageError("give either the intrinsics or a camera file, not both");
  if (options.depth_scale && !(*options.depth_scale > 0 && *options.depth_scale <= 1)) {
    throw UsageError(
        "the depth scale is the length of one step in metres, such as 0.001 for millimetres");
  }
  if (options.label && options.mask.empty())
    throw UsageError("a label needs a mask to find it in");
}

io::CameraFile cameraOf(const std::filesystem::path& image, const ScanFileOptions& options) {
  if (options.intrinsics)
    return {CameraInfo::pinhole(*options.intrinsics)};
  std::filesystem::path file = options.camera_file;
  if (file.empty()) {
    file = std::filesystem::absolute(image).parent_path() / ".." / "scene_camera.json";
    if (options.limits.is_alone || !std::filesystem::exists(file)) {
      throw InputError(
          "a depth image needs its camera; give --intrinsics FX,FY,CX,CY, or --camera with a "
          "camera_info YAML, or JSON of Open3D or BOP");
    }
  }
  return io::parseFile(file, [&](std::string_view bytes) {
    return io::sameWord(file.extension().string(), ".json")
               ? io::parseCameraJson(bytes, image)
               : io::CameraFile{io::parseCameraYaml(bytes)};
  });
}

// Integers count millimetres. Floats are metres in most software, but millimetres in some.
double usualDepthScale(const io::Grid& image, std::optional<double> unit) {
  constexpr double kFarthestScene = 100;  // In metres.
  if (!image.isFloat())
    return 1e-3;
  std::vector<double> depths = image.values;
  std::erase_if(depths, [](double depth) { return !(std::isfinite(depth) && depth > 0); });
  if (const double median = quantile(std::move(depths), 0.5); !unit && median > kFarthestScene) {
    throw InputError(std::format(
        "its depths of about {:.0f} can hardly be metres; give --depth-scale, such as 0.001 for "
        "millimetres",
        median));
  }
  return unit.value_or(1);
}

Shape depthImageCloud(const io::Grid& image, const std::filesystem::path& path,
                      const ScanFileOptions& options) {
  const io::CameraFile camera = cameraOf(path, options);
  const std::optional<double> stated =
      options.depth_scale ? options.depth_scale : camera.depth_scale;
  const double scale = stated ? *stated : usualDepthScale(image, options.unit);
  std::vector<float> depths(image.values.size());
  std::ranges::transform(image.values, depths.begin(), [&](double value) {
    return value == kSaturatedDepth ? 0 : static_cast<float>(value * scale);
  });
  Shape cloud = camera.info.unproject(depths, image.width, options.is_rectified);
  cloud.unit = 1;
  return cloud;
}

// Empty for a file that is no image.
std::optional<io::Grid> readGrid(const std::filesystem::path& path, const ReadOptions& limits) {
  const std::map<std::string, io::Grid (*)(std::string_view, std::size_t)> parsers{
      {".png", io::parseDepthPng},
      {".npy", io::parseNpy},
      {".tif", io::parseTiff},
      {".tiff", io::parseTiff}};
  const auto found = parsers.find(io::lowerCase(path.extension().string()));
  if (found == parsers.end())
    return std::nullopt;
  return io::parseFile(path, [&](auto bytes) { return found->second(bytes, limits.max_points); });
}

Shape cloudOfGrid(const io::Grid& grid, const std::filesystem::path& path,
                  const ScanFileOptions& options) {
  if (grid.channels == 1)
    return depthImageCloud(grid, path, options);
  Shape cloud = io::pointMapOf(grid, options.limits, options.depth_scale.value_or(1));
  if (options.depth_scale)
    cloud.unit = 1;
  return cloud;
}

std::filesystem::path colorImageOf(const std::filesystem::path& scan,
                                   const std::filesystem::path& given) {
  if (!std::filesystem::is_directory(given))
    return given;
  for (const char* extension : {".png", ".jpg", ".jpeg", ".PNG", ".JPG", ".JPEG"}) {
    if (const auto path = given / scan.filename().replace_extension(extension);
        std::filesystem::exists(path))
      return path;
  }
  throw InputError(std::format("{} holds no PNG or JPEG of its name", given.string()));
}

void addColorImage(Shape& scan, const std::filesystem::path& path, const ReadOptions& limits) {
  io::ColorImage image = io::parseFile(
      path, [&](auto bytes) { return io::parseColorImage(bytes, limits.max_points); });
  if (scan.width == 0)
    throw InputError("a colour image needs a depth image or an organized cloud");
  if (image.width != scan.width || image.pixels.size() != scan.points.size()) {
    throw InputError(
        std::format("it has {}x{} pixels, but the colour image has {}x{}; register that to it",
                    scan.width, scan.points.size() / scan.width, image.width, image.height));
  }
  scan.colors = std::move(image.pixels);
}

template <typename Keep>
void keepOnly(Shape& scan, const Keep& keep) {
  for (std::size_t i = 0; i < scan.points.size(); ++i) {
    if (!keep(i))
      scan.points[i].setConstant(std::numeric_limits<float>::quiet_NaN());
  }
}

void narrowByPixels(Shape& scan, const ScanFileOptions& options) {
  if (scan.width == 0)
    throw InputError("a mask or a box of pixels needs a depth image or an organized cloud");
  if (!options.mask.empty()) {
    const io::PngImage mask = readPng(options.mask, options.limits);
    if (mask.width != scan.width || mask.pixels.size() != scan.points.size()) {
      throw InputError(std::format("it has {}x{} pixels, but the mask has {}x{}", scan.width,
                                   scan.points.size() / scan.width, mask.width, mask.height));
    }
    keepOnly(scan, [&](std::size_t i) {
      return options.label ? mask.pixels[i] == *options.label : mask.pixels[i] != 0;
    });
  }
  if (const auto& box = options.pixel_box) {
    keepOnly(scan, [&](std::size_t i) {  // A difference below zero wraps around, and is too large.
      return i % scan.width - (*box)[0] < (*box)[2] && i / scan.width - (*box)[1] < (*box)[3];
    });
  }
}

void placeSensor(Shape& scan, const ScanFileOptions& options) {
  if (!options.sensor)
    return;
  const Eigen::Vector3d ahead = boundingBox(scan).center() - *options.sensor;
  scan.sensor = Pose(Eigen::Quaterniond::FromTwoVectors(Eigen::Vector3d::UnitZ(), ahead));
  scan.sensor->translation() = *options.sensor;
}

void narrowScan(Shape& scan, const ScanFileOptions& options) {
  Pose sensor_from_file = Pose::Identity();
  if (options.depth_range) {
    placeSensor(scan, options);
    sensor_from_file = (options.sensor ? *scan.sensor : findSensor(scan)).inverse();
  }
  if (!options.mask.empty() || options.pixel_box)
    narrowByPixels(scan, options);
  if (options.box) {
    const Eigen::AlignedBox3d box(Eigen::Vector3d(options.box->data()),
                                  Eigen::Vector3d(options.box->data() + 3));
    keepOnly(scan, [&](std::size_t i) { return box.contains(scan.position(i)); });
  }
  if (const auto& range = options.depth_range) {
    keepOnly(scan, [&](std::size_t i) {
      const double depth = (sensor_from_file * scan.position(i)).z();
      return depth >= (*range)[0] && depth <= (*range)[1];
    });
  }
}

}  // namespace

Shape readScan(const std::filesystem::path& path, const ScanFileOptions& options) {
  checkScanFileOptions(options);
  const std::optional<io::Grid> grid = readGrid(path, options.limits);
  Shape scan = grid ? Shape() : readShape(path, options.limits);
  io::blameFile(path, [&] {
    if (grid)
      scan = cloudOfGrid(*grid, path, options);
    if (!scan.unit)
      scan.unit = options.unit;
    if (!options.color_image.empty())
      addColorImage(scan, colorImageOf(path, options.color_image), options.limits);
    narrowScan(scan, options);
    if (std::none_of(scan.points.begin(), scan.points.end(), [](auto& p) { return p.allFinite(); }))
      throw InputError("it has no measured point within the mask, box and depth range, if any");
  });
  placeSensor(scan, options);
  return scan;
}

void writeDepthImage(const std::filesystem::path& path, const Shape& cloud, double depth_scale) {
  std::vector<std::uint16_t> pixels(cloud.points.size());
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    const double steps = std::round(cloud.position(i).z() / depth_scale);
    pixels[i] = steps > 0 && steps < kSaturatedDepth ? static_cast<std::uint16_t>(steps) : 0;
  }
  writeGreyImage(path, pixels, cloud.width);
}

}  // namespace shapeseek
