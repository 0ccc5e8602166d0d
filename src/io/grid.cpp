#include "io/grid.h"

#include <shapeseek/common/error.h>

#include <format>

#include "io/shape_builder.h"

namespace shapeseek::io {
namespace {

// OpenCV saves three channels in reverse. In a camera's frame, y / z is the same all along a row of
// pixels, and y / x is not.
bool isReversed(const Grid& grid) {
  std::size_t for_last = 0;
  std::size_t for_first = 0;
  std::size_t pairs = 0;
  const std::size_t apart = grid.width / 16 + 1;
  for (std::size_t i = 0; i + apart < grid.values.size() / 3; ++i) {
    const Eigen::Vector3d one(&grid.values[3 * i]);
    const Eigen::Vector3d other(&grid.values[3 * (i + apart)]);
    if (i % grid.width + apart >= grid.width || !std::isnormal(one.prod() * other.prod()))
      continue;
    const auto change = [&](int k) {
      return std::abs(one.y() * other[k] / (one[k] * other.y()) - 1);
    };
    ++pairs;
    for_last += 3 * change(2) < change(0) ? 1 : 0;
    for_first += 3 * change(0) < change(2) ? 1 : 0;
  }
  return 10 * for_first > 7 * pairs && 20 * for_last < pairs;
}

}  // namespace

Grid::Grid(std::uint64_t columns, std::uint64_t rows, std::uint64_t channel_count, Scalar stored_as,
           std::size_t max_pixels)
    : width(columns), height(rows), channels(channel_count), type(stored_as) {
  if (width == 0 || height == 0)
    throw InputError("it has no pixels");
  if (width > std::min(max_pixels, 1UZ << 32U) / height) {
    throw InputError(std::format(
        "it has more than the limit of {} pixels; shrink it, or raise the limit (--max-points)",
        max_pixels));
  }
  if (channels != 1 && channels != 3)
    throw InputError(std::format("it has {} channels, where depths have 1 and points 3", channels));
  if (sizeOf(type) == 1 || (channels == 3 && type == Scalar::kU16))
    throw InputError("its numbers are those of a picture or a preview, not depths or points");
}

Shape pointMapOf(const Grid& grid, const ReadOptions& limits, double scale) {
  if (grid.channels != 3) {
    throw InputError(
        "it is a depth image, which needs its camera: give it to identify or detect, with "
        "--intrinsics or --camera");
  }
  const bool is_reversed = grid.height > 1 && isReversed(grid);
  ShapeBuilder builder(limits);
  for (std::size_t i = 0; i < grid.values.size(); i += 3) {
    const Eigen::Vector3d point = scale * Eigen::Vector3d(&grid.values[i]);
    builder.addPoint(is_reversed ? point.reverse().eval() : point);
  }
  Shape cloud = builder.finish();
  cloud.width = grid.height > 1 ? grid.width : 0;
  return cloud;
}

}  // namespace shapeseek::io
