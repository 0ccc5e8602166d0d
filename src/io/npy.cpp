// NumPy's format, versions 1.0 to 3.0: a magic string, the length of a header, the header as a
// Python dictionary, and the array's bytes.

#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <format>

#include "io/grid.h"
#include "io/parsers.h"
#include "io/text.h"

namespace shapeseek::io {
namespace {

struct NpyHeader {
  std::string type;
  bool is_fortran;
  std::vector<std::uint64_t> shape;
};

// Takes the header off the bytes.
NpyHeader takeNpyHeader(std::string_view& bytes) try {
  constexpr std::size_t kLongestHeader = 10'000;  // As NumPy has it.
  if (bytes.size() < 12 || !bytes.starts_with("\x93NUMPY"))
    throw InputError("this is no NPY file: it does not begin as one");
  const bool is_first_version = bytes[6] == 1;
  const std::size_t length =
      is_first_version ? load<std::uint16_t>(&bytes[8]) : load<std::uint32_t>(&bytes[8]);
  bytes.remove_prefix(is_first_version ? 10 : 12);
  if (length > std::min(bytes.size(), kLongestHeader))
    throw InputError("its header is damaged or cut short");
  // With lists for its tuples, the dictionary is YAML.
  std::string text(bytes.substr(0, length));
  bytes.remove_prefix(length);
  std::ranges::replace(text, '(', '[');
  std::ranges::replace(text, ')', ']');
  const YAML::Node header = YAML::Load(text);
  return {header["descr"].Scalar(), header["fortran_order"].as<bool>(),
          header["shape"].as<std::vector<std::uint64_t>>()};
} catch (const YAML::Exception&) {
  throw InputError("its header is damaged");
}

Scalar npyScalar(std::string_view type) {
  // In the order of Scalar.
  constexpr std::array<std::string_view, 10> kNames{"i1", "u1", "i2", "u2", "i4",
                                                    "u4", "i8", "u8", "f4", "f8"};
  const auto* found = std::ranges::find(kNames, type.substr(type.empty() ? 0 : 1));
  if (found == kNames.end())
    throw InputError("its type must be an integer, float32 or float64, not " + excerpt(type));
  return static_cast<Scalar>(found - kNames.begin());
}

struct NpyAxis {
  std::uint64_t size = 1;
  std::uint64_t stride = 0;
};

// The axes of the rows, the columns and the channels.
std::array<NpyAxis, 3> npyAxes(const NpyHeader& header) {
  constexpr std::uint64_t kNarrowestImage = 8;
  std::vector<NpyAxis> axes(header.shape.size());
  std::uint64_t stride = 1;
  for (std::size_t k = 0; k < axes.size(); ++k) {
    const std::size_t axis = header.is_fortran ? k : axes.size() - 1 - k;
    axes[axis] = {header.shape[axis], stride};
    stride *= header.shape[axis];
  }
  std::erase_if(axes, [](const NpyAxis& axis) { return axis.size == 1; });
  if (axes.size() == 2 && axes[1].size == 3)
    return {NpyAxis(), axes[0], axes[1]};
  if (axes.size() == 2 && std::min(axes[0].size, axes[1].size) >= kNarrowestImage)
    return {axes[0], axes[1], NpyAxis()};
  if (axes.size() == 3 && axes[2].size == 3)
    return {axes[0], axes[1], axes[2]};
  if (axes.size() == 3 && axes[0].size == 3)
    return {axes[1], axes[2], axes[0]};
  throw InputError(std::format(
      "its shape is ({:n}), where depths are (H, W) and points (H, W, 3) or (N, 3)", header.shape));
}

}  // namespace

Grid parseNpy(std::string_view bytes, std::size_t max_pixels) {
  const NpyHeader header = takeNpyHeader(bytes);
  const auto [rows, columns, channels] = npyAxes(header);
  Grid grid(columns.size, rows.size, channels.size, npyScalar(header.type), max_pixels);
  const std::size_t count = grid.width * grid.height * grid.channels;
  const std::size_t size = sizeOf(grid.type);
  if (bytes.size() != count * size)
    throw InputError(std::string(bytes.size() < count * size ? kCutShort : kSurplusData));
  grid.values.reserve(count);
  for (std::size_t row = 0; row < grid.height; ++row) {
    for (std::size_t column = 0; column < grid.width; ++column) {
      for (std::size_t channel = 0; channel < grid.channels; ++channel) {
        const std::size_t at =
            row * rows.stride + column * columns.stride + channel * channels.stride;
        grid.values.push_back(loadScalar(grid.type, &bytes[at * size], header.type[0] == '>'));
      }
    }
  }
  return grid;
}

}  // namespace shapeseek::io
