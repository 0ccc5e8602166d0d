#pragma once

#include <shapeseek/io/shape_file.h>

#include "io/binary.h"

namespace shapeseek::io {

// An image of numbers: depths if it has one channel, and points if it has three.
struct Grid {
  // Throws InputError if there are no pixels or too many, or another number of channels.
  Grid(std::uint64_t columns, std::uint64_t rows, std::uint64_t channel_count, Scalar stored_as,
       std::size_t max_pixels);

  bool isFloat() const { return type == Scalar::kF32 || type == Scalar::kF64; }

  std::size_t width;
  std::size_t height;
  std::size_t channels;
  Scalar type;
  std::vector<double> values;  // Row by row, and pixel by pixel. The reader fills it.
};

// Each throws InputError. An NPY array of N x 3 is a point map of one row.
Grid parseNpy(std::string_view bytes, std::size_t max_pixels);
Grid parseTiff(std::string_view bytes, std::size_t max_pixels);
Grid parseDepthPng(std::string_view bytes, std::size_t max_pixels);

// The organized cloud of a grid of three channels, times `scale`. Throws InputError for depths.
Shape pointMapOf(const Grid& grid, const ReadOptions& limits, double scale = 1);

}  // namespace shapeseek::io
