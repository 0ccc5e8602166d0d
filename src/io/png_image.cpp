#include "io/png_image.h"

#include <shapeseek/common/error.h>
#include <shapeseek/io/file.h>
#include <shapeseek/io/scan_file.h>

#include <png.h>
#include <format>

#include "io/grid.h"

namespace shapeseek {
namespace {

[[noreturn]] void refusePng(png_structp /*png*/, png_const_charp cause) {
  throw InputError(std::format("this is no sound PNG file: {}", cause));
}

void takePngBytes(png_structp png, png_bytep out, std::size_t count) {
  auto& rest = *static_cast<std::string_view*>(png_get_io_ptr(png));
  if (rest.copy(reinterpret_cast<char*>(out), count) < count)
    refusePng(png, "it is cut short");
  rest.remove_prefix(count);
}

// libpng's simplified reader would apply a file's gamma to its depths.
struct PngReadState {
  png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, refusePng,
                                           [](png_structp, png_const_charp) {});
  png_infop info = png_create_info_struct(png);

  ~PngReadState() { png_destroy_read_struct(&png, &info, nullptr); }
};

}  // namespace

io::PngImage io::parsePng(std::string_view bytes, std::size_t max_pixels) {
  const PngReadState state;
  png_structp png = state.png;
  png_set_read_fn(png, &bytes, takePngBytes);
  png_read_info(png, state.info);
  PngImage image;
  image.width = png_get_image_width(png, state.info);
  image.height = png_get_image_height(png, state.info);
  const std::size_t count = std::size_t{image.width} * image.height;
  if (count > max_pixels) {
    throw InputError(std::format(
        "it has more than the limit of {} pixels; shrink it, or raise the limit (--max-points)",
        max_pixels));
  }
  const bool is_grey = (png_get_color_type(png, state.info) & PNG_COLOR_MASK_COLOR) == 0;
  image.is_16_bit_grey = is_grey && png_get_bit_depth(png, state.info) == 16;
  if (!is_grey)
    png_set_strip_16(png);
  png_set_strip_alpha(png);
  png_set_packing(png);
  png_set_interlace_handling(png);
  png_read_update_info(png, state.info);

  const std::size_t pixel_bytes = png_get_rowbytes(png, state.info) / image.width;
  std::vector<png_byte> data(count * pixel_bytes);
  std::vector<png_bytep> rows(image.height);
  for (std::size_t row = 0; row < rows.size(); ++row)
    rows[row] = &data[row * image.width * pixel_bytes];
  png_read_image(png, rows.data());
  png_read_end(png, nullptr);
  image.pixels.resize(count);
  for (std::size_t k = 0; k < pixel_bytes; ++k) {
    for (std::size_t i = 0; i < count; ++i)
      image.pixels[i] = image.pixels[i] << 8U | data[i * pixel_bytes + k];
  }
  return image;
}

io::Grid io::parseDepthPng(std::string_view bytes, std::size_t max_pixels) {
  const PngImage image = parsePng(bytes, max_pixels);
  if (!image.is_16_bit_grey)
    throw InputError("a depth image must be a 16-bit grey PNG; this one is a picture or a preview");
  Grid grid(image.width, image.height, 1, Scalar::kU16, max_pixels);
  grid.values.assign(image.pixels.begin(), image.pixels.end());
  return grid;
}

void writeGreyImage(const std::filesystem::path& path, const std::vector<std::uint16_t>& pixels,
                    std::uint32_t width) {
  if (pixels.empty() || width == 0 || pixels.size() % width != 0)
    throw UsageError(path.string() + ": only whole rows of pixels can be written as an image");
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = width;
  image.height = pixels.size() / width;
  image.format = PNG_FORMAT_LINEAR_Y;
  std::size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string bytes(size, '\0');
  if (png_image_write_to_memory(&image, bytes.data(), &size, 0, pixels.data(), 0, nullptr) == 0)
    throw Error(std::format("{}: cannot write it: {}", path.string(), image.message));
  writeFile(path, std::string_view(bytes).substr(0, size));
}

}  // namespace shapeseek
