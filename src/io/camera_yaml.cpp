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

std::uint32_t yamlCount(const YAML::Node& map, std::initializer_list<std::string_view> names) {
  const std::vector<double> values = yamlNumbers(map, names);
  if (values.size() > 1 || (!values.empty() && !(values[0] >= 0 && values[0] < 0x1p32)))
    throw InputError(std::string(*names.begin()) + " must be a number of pixels");
  return values.empty() ? 0 : static_cast<std::uint32_t>(values[0]);
}

CameraInfo cameraFromYaml(const YAML::Node& file) {
  const YAML::Node roi = yamlEntry(file, {"roi"});
  CameraInfo info{.width = yamlCount(file, {"width", "image_width"}),
                  .height = yamlCount(file, {"height", "image_height"}),
                  .distortion_model = yamlEntry(file, {"distortion_model"}).Scalar(),
                  .d = yamlNumbers(file, {"distortion_coefficients", "d"}),
                  .binning_x = yamlCount(file, {"binning_x"}),
                  .binning_y = yamlCount(file, {"binning_y"}),
                  .roi = {yamlCount(roi, {"x_offset"}), yamlCount(roi, {"y_offset"}),
                          yamlCount(roi, {"width"}), yamlCount(roi, {"height"})}};
  const std::vector<double> k = yamlNumbers(file, {"camera_matrix", "k"});
  const std::vector<double> p = yamlNumbers(file, {"projection_matrix", "p"});
  if (k.size() != info.k.size())
    throw InputError("this is no camera_info: it needs a camera_matrix, or K, of 9 numbers");
  std::ranges::copy(k, info.k.begin());
  if (p.size() == info.p.size())
    std::ranges::copy(p, info.p.begin());
  else if (!p.empty())
    throw InputError("its projection_matrix, or P, must have 12 numbers");
  return info;
}

}  // namespace

CameraInfo parseCameraYaml(std::string_view bytes) {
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
