#include "io/camera_file.h"
#include "io/text.h"

#include <yaml-cpp/yaml.h>

#include <algorithm>

namespace shapeseek::io {
namespace {

YAML::Node yamlEntry(const YAML::Node& map, std::initializer_list<std::string_view> names) {
  for (const std::string_view name : names) {
    for (auto entry = map.begin(); map.IsMap() && entry != map.end(); ++entry) {
      if (sameWord(entry->first.Scalar(), name))
        return entry->second;
    }
  }
  return {};
}

// A scalar, a list, or a matrix with its list in `data`. The library's own conversion would follow
// the process's locale.
std::vector<double> yamlNumbers(const YAML::Node& map,
                                std::initializer_list<std::string_view> names) {
  const YAML::Node entry = yamlEntry(map, names);
  const YAML::Node node = entry.IsMap() ? yamlEntry(entry, {"data"}) : entry;
  std::vector<double> values;
  for (std::size_t i = 0; i < (node.IsScalar() ? 1 : node.size()); ++i) {
    const std::string text = node.IsScalar() ? node.Scalar() : node[i].Scalar();
    const std::optional<double> value = parseNumber(text);
    if (!value)
      throw InputError("expected a number, found " + excerpt(text));
    values.push_back(*value);
  }
  return values;
}

CameraFile cameraFromYaml(const YAML::Node& info) {
  const auto number = [&](std::initializer_list<std::string_view> names) {
    const std::vector<double> values = yamlNumbers(info, names);
    return values.empty() || values[0] == 0 ? std::nullopt : std::optional(values[0]);
  };
  const std::vector<double> k = yamlNumbers(info, {"camera_matrix", "k"});
  if (k.size() != 9)
    throw InputError("this is no camera_info: it needs a camera_matrix, or K, of 9 numbers");
  return {Lens({k[0], k[4], k[2], k[5]}, yamlEntry(info, {"distortion_model"}).Scalar(),
               yamlNumbers(info, {"distortion_coefficients", "d"})),
          std::nullopt, number({"image_width", "width"}), number({"image_height", "height"})};
}

}  // namespace

CameraFile parseCameraInfo(std::string_view bytes) {
  std::string text(bytes);
  if (text.find('\n') == std::string::npos)  // A line end to YAML, but not to yaml-cpp.
    std::replace(text.begin(), text.end(), '\r', '\n');
  try {
    return cameraFromYaml(YAML::Load(text));
  } catch (const YAML::Exception& error) {
    throw InputError(error.what());
  }
}

}  // namespace shapeseek::io
