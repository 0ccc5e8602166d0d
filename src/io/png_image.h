#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace shapeseek::io {

/** \brief A PNG's values as they are stored, with no gamma applied. */
struct PngImage {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  bool is_16_bit_grey = false;
  std::vector<std::uint32_t> pixels;  ///< Grey levels, palette indices or 0xRRGGBB, row by row.
};

/** \throws InputError if it is damaged or has more than `max_pixels`. */
PngImage parsePng(std::string_view bytes, std::size_t max_pixels);

}  // namespace shapeseek::io
