#include "io/color_image.h"

#include <shapeseek/common/error.h>

#include <cstdio>  // For libjpeg's header.

#include <jpeglib.h>
#include <png.h>

#include <format>
#include <memory>

namespace shapeseek::io {
namespace {

ColorImage blankImage(std::uint32_t width, std::uint32_t height, std::size_t max_pixels) {
  const std::size_t count = std::size_t{width} * height;
  if (count > max_pixels)
    throw InputError(std::format("it has more than the limit of {} pixels; shrink it", max_pixels));
  return {width, height, std::vector<Color>(count)};
}

ColorImage parseColorPng(std::string_view bytes, std::size_t max_pixels) {
  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  const std::unique_ptr<png_image, decltype(&png_image_free)> owner(&png, png_image_free);
  const auto check = [&](int success) {
    if (success == 0)
      throw InputError(std::format("this is no sound PNG or JPEG file: {}", png.message));
  };
  check(png_image_begin_read_from_memory(&png, bytes.data(), bytes.size()));
  png.format = PNG_FORMAT_RGB;
  png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
  ColorImage image = blankImage(png.width, png.height, max_pixels);
  check(png_image_finish_read(&png, nullptr, image.pixels.data(), 0, nullptr));
  return image;
}

[[noreturn]] void refuseJpeg(j_common_ptr jpeg) {
  std::array<char, JMSG_LENGTH_MAX> cause{};
  jpeg->err->format_message(jpeg, cause.data());
  throw InputError(std::format("this is no sound JPEG file: {}", cause.data()));
}

ColorImage parseJpeg(std::string_view bytes, std::size_t max_pixels) {
  jpeg_error_mgr errors{};
  jpeg_decompress_struct jpeg{};
  jpeg.err = jpeg_std_error(&errors);
  errors.error_exit = refuseJpeg;
  errors.output_message = [](j_common_ptr) {};
  jpeg_create_decompress(&jpeg);
  const std::unique_ptr<jpeg_decompress_struct, decltype(&jpeg_destroy_decompress)> owner(
      &jpeg, jpeg_destroy_decompress);
  jpeg_mem_src(&jpeg, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
  jpeg_read_header(&jpeg, TRUE);
  jpeg.out_color_space = JCS_RGB;
  ColorImage image = blankImage(jpeg.image_width, jpeg.image_height, max_pixels);
  jpeg_start_decompress(&jpeg);
  while (jpeg.output_scanline < image.height) {
    JSAMPROW row = image.pixels[std::size_t{jpeg.output_scanline} * image.width].data();
    jpeg_read_scanlines(&jpeg, &row, 1);
  }
  return image;
}

}  // namespace

ColorImage parseColorImage(std::string_view bytes, std::size_t max_pixels) {
  return (bytes.starts_with("\xFF\xD8") ? parseJpeg : parseColorPng)(bytes, max_pixels);
}

}  // namespace shapeseek::io
