#include <shapeseek/io/shape_file.h>

#include "io/parsers.h"
#include "io/plugin.h"
#include "io/text.h"

#include <algorithm>

namespace shapeseek {
namespace {

struct ShapeFormat {
  std::string_view extension;
  Shape (*parse)(std::string_view, const ReadOptions&) = nullptr;
  const io::Plugin* plugin = nullptr;  // In place of `parse`.
  bool may_hold_other_text = false;
};

constexpr std::array<ShapeFormat, 17> kShapeFormats{{
    {".ply", io::parsePly},
    {".pcd", io::parsePcd},
    {".off", io::parseOff},
    {".obj", io::parseObj},
    {".stl", io::parseStl},
    {".gltf", nullptr, &io::kGltfPlugin},
    {".glb", nullptr, &io::kGltfPlugin},
    {".step", nullptr, &io::kStepPlugin},
    {".stp", nullptr, &io::kStepPlugin},
    {".xyz", io::parsePointList},
    {".xyzn", io::parsePointList},
    {".xyzrgb", io::parsePointList},
    {".pts", io::parsePointList},
    {".asc", io::parsePointList, nullptr, true},
    {".csv", io::parsePointList, nullptr, true},
    {".tsv", io::parsePointList, nullptr, true},
    {".txt", io::parsePointList, nullptr, true},
}};

const ShapeFormat* findShapeFormat(const std::filesystem::path& path) {
  const std::string extension = io::lowerCase(path.extension().string());
  const auto* found = std::find_if(kShapeFormats.begin(), kShapeFormats.end(),
                                   [&](const ShapeFormat& f) { return f.extension == extension; });
  return found == kShapeFormats.end() ? nullptr : found;
}

std::vector<ShapePart> readShapeFile(const std::filesystem::path& path, const ReadOptions& options,
                                     bool split) {
  return io::parseFile(path, [&](std::string_view bytes) {
    const ShapeFormat* format = findShapeFormat(path);
    if (format == nullptr) {
      std::string known;
      for (const ShapeFormat& each : kShapeFormats)
        known.append(" ").append(each.extension);
      throw InputError("its extension names no 3D format that can be read; these are:" + known);
    }
    if (format->plugin != nullptr)
      return format->plugin->read({path, bytes, options, split});
    std::vector<ShapePart> parts(1);
    parts[0].shape = format->parse(bytes, options);
    return parts;
  });
}

}  // namespace

Shape readShape(const std::filesystem::path& path, const ReadOptions& options) {
  return std::move(readShapeFile(path, options, false).front().shape);
}

std::vector<ShapePart> readParts(const std::filesystem::path& path, const ReadOptions& options) {
  return readShapeFile(path, options, true);
}

bool isShapeFile(const std::filesystem::path& path) {
  const ShapeFormat* format = findShapeFormat(path);
  if (format == nullptr || !format->may_hold_other_text)
    return format != nullptr;
  try {
    return io::beginsAsPointList(FileBytes(path).view());
  } catch (const InputError&) {
    return true;  // So that reading it reports the cause.
  }
}

}  // namespace shapeseek
