#pragma once

#include <Eigen/Core>

#include <algorithm>
#include <cstdint>

namespace shapeseek {

// Wraps an unbounded grid into a table whose size is a power of two. Cells that follow each other
// in x take consecutive slots, and the 27 cells around any one never share a slot.
class CellHash {
 public:
  CellHash(float cell_size, std::size_t table_size)
      : per_length_(1 / cell_size),
        mask_(static_cast<std::uint32_t>(table_size - 1)),
        row_(static_cast<std::uint32_t>(0.2755 * static_cast<double>(table_size)) | 1U),
        layer_(static_cast<std::uint32_t>(0.4302 * static_cast<double>(table_size)) | 1U) {}

  static std::size_t tableSizeFor(std::size_t points) {
    std::size_t size = 1024;
    while (size < points)
      size *= 2;
    return size;
  }

  std::uint32_t slot(const Eigen::Vector3f& point) const {
    return (cell(point.x()) + cell(point.y()) * row_ + cell(point.z()) * layer_) & mask_;
  }

  std::uint32_t step(std::uint32_t from, int x, int y, int z) const {
    return (from + x + y * row_ + z * layer_) & mask_;
  }

 private:
  // The shift makes truncation round down; the clamp keeps it defined for any coordinate.
  std::uint32_t cell(float coordinate) const {
    return static_cast<std::int32_t>(std::clamp(coordinate * per_length_, -1e9F, 1e9F) + 0x1p30);
  }

  float per_length_;
  std::uint32_t mask_, row_, layer_;
};

}  // namespace shapeseek
