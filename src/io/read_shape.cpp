#include <shapeseek/io/shape_file.h>

#include "io/format_traits.h"
#include "io/grid.h"
#include "io/parsers.h"
#include "io/plugin.h"
#include "io/text.h"

#include <algorithm>

namespace shapeseek {
namespace {

// What a file with the format's extension is, if it is found in a folder.
enum class InFolder { kShape, kShapeIfCoordinates, kSkipped };

struct ShapeFormat {
  std::string_view extension;
  Shape (*parse)(std::string_view, const ReadOptions&) = nullptr;
  const io::Plugin* plugin = nullptr;  // In place of `parse`.
  io::FormatTraits traits = {};
  InFolder in_folder = InFolder::kShape;
};

template <io::Grid (*parse)(std::string_view, std::size_t)>
Shape parsePointMap(std::string_view bytes, const ReadOptions& options) {
  return io::pointMapOf(parse(bytes, options.max_points), options);
}

constexpr auto kShapeFormats = std::to_array<ShapeFormat>({
    {".ply", io::parsePly},
    {".pcd", io::parsePcd},
    {".off", io::parseOff},
    {".obj", io::parseObj},
    {".stl", io::parseStl},
    {".gltf", nullptr, &io::kScenePlugin, {.states_unit = true}},
    {".glb", nullptr, &io::kScenePlugin, {.states_unit = true}},
    {".dae", nullptr, &io::kScenePlugin, {.states_unit = true, .fidelity = 1}},
    {".3mf",
     nullptr,
     &io::kScenePlugin,
     {.states_unit = true, .fidelity = 2, .packing = io::Packing::kArchive}},
    {".brep", nullptr, &io::kCadPlugin, {.fidelity = 3}},
    {".brp", nullptr, &io::kCadPlugin, {.fidelity = 3}},
    {".iges", nullptr, &io::kCadPlugin, {.states_unit = true, .fidelity = 4}},
    {".igs", nullptr, &io::kCadPlugin, {.states_unit = true, .fidelity = 4}},
    {".step", nullptr, &io::kCadPlugin, {.states_unit = true, .fidelity = io::kStepFidelity}},
    {".stp", nullptr, &io::kCadPlugin, {.states_unit = true, .fidelity = io::kStepFidelity}},
    {".xyz", io::parsePointList},
    {".xyzn", io::parsePointList},
    {".xyzrgb", io::parsePointList},
    {".pts", io::parsePointList},
    {".asc", io::parsePointList, nullptr, {}, InFolder::kShapeIfCoordinates},
    {".csv", io::parsePointList, nullptr, {}, InFolder::kShapeIfCoordinates},
    {".tsv", io::parsePointList, nullptr, {}, InFolder::kShapeIfCoordinates},
    {".txt", io::parsePointList, nullptr, {}, InFolder::kShapeIfCoordinates},
    {".npy", parsePointMap<io::parseNpy>, nullptr, {}, InFolder::kSkipped},
    {".tif", parsePointMap<io::parseTiff>, nullptr, {}, InFolder::kSkipped},
    {".tiff", parsePointMap<io::parseTiff>, nullptr, {}, InFolder::kSkipped},
});

const ShapeFormat* findShapeFormat(const std::filesystem::path& path) {
  const std::string extension = io::lowerCase(path.extension().string());
  const auto* found = std::find_if(kShapeFormats.begin(), kShapeFormats.end(),
                                   [&](const ShapeFormat& f) { return f.extension == extension; });
  return found == kShapeFormats.end() ? nullptr : found;
}

std::vector<ShapePart> readShapeFile(const std::filesystem::path& path, const ReadOptions& options,
                                     bool split) {
  const auto parse = [&](std::string_view bytes) {
    const ShapeFormat* format = findShapeFormat(path);
    if (format == nullptr) {
      std::string known;
      for (const ShapeFormat& each : kShapeFormats)
        known.append(" ").append(each.extension);
      throw InputError("its extension names no 3D format that can be read; these are:" + known);
    }
    if (format->plugin != nullptr)
      return format->plugin->read(path, options, split);
    std::vector<ShapePart> parts(1);
    ReadOptions own = options;
    if (own.is_alone)
      own.folder.clear();
    else if (own.folder.empty())
      own.folder = std::filesystem::absolute(path).parent_path();
    parts[0].shape = format->parse(bytes, own);
    return parts;
  };
  return io::parseFile(path, parse, io::traitsOf(path).packing);
}

}  // namespace

Shape readShape(const std::filesystem::path& path, const ReadOptions& options) {
  return std::move(readShapeFile(path, options, false).front().shape);
}

std::vector<ShapePart> readParts(const std::filesystem::path& path, const ReadOptions& options) {
  return readShapeFile(path, options, true);
}

io::FormatTraits io::traitsOf(const std::filesystem::path& path) {
  const ShapeFormat* format = findShapeFormat(path);
  return format != nullptr ? format->traits : FormatTraits();
}

bool isShapeFile(const std::filesystem::path& path) {
  const ShapeFormat* format = findShapeFormat(path);
  if (format == nullptr || format->in_folder != InFolder::kShapeIfCoordinates)
    return format != nullptr && format->in_folder == InFolder::kShape;
  try {
    return io::beginsAsPointList(FileBytes(path).view());
  } catch (const InputError&) {
    return true;  // So that reading it reports the cause.
  }
}

}  // namespace shapeseek
