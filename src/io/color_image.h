#pragma once

#include <shapeseek/common/shape.h>

#include <string_view>

namespace shapeseek::io {

struct ColorImage {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  std::vector<Color> pixels;  // Row by row, from the top.
};

// A PNG or a JPEG. Throws InputError if it is anything else, or has more than `max_pixels`.
ColorImage parseColorImage(std::string_view bytes, std::size_t max_pixels);

}  // namespace shapeseek::io
