#pragma once

#include <shapeseek/geometry/paint.h>

#include <png.h>

#include <gtest/gtest.h>

namespace shapeseek::test {

inline constexpr Color kRed{255, 0, 0};
inline constexpr Color kGreen{0, 255, 0};
inline constexpr Color kBlue{0, 0, 255};
inline constexpr Color kWhite{255, 255, 255};

/** Of 2x2 pixels: red and green above, blue and white below. */
inline std::string fourColorPng() {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = image.height = 2;
  image.format = PNG_FORMAT_RGB;
  std::string bytes(256, 0);
  std::size_t size = bytes.size();
  png_image_write_to_memory(&image, bytes.data(), &size, 0,
                            std::array{kRed, kGreen, kBlue, kWhite}.data(), 0, nullptr);
  return bytes.substr(0, size);
}

/** The shape is the unit square in x and y, and shows that picture with y up. */
inline void expectFourColors(const Shape& square) {
  const Paint paint = Paint::of(square).thickened();
  EXPECT_EQ(paint.at({0.25, 0.75, 0}), kRed);
  EXPECT_EQ(paint.at({0.75, 0.75, 0}), kGreen);
  EXPECT_EQ(paint.at({0.25, 0.25, 0}), kBlue);
  EXPECT_EQ(paint.at({0.75, 0.25, 0}), kWhite);
}

}  // namespace shapeseek::test
