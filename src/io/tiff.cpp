// The first image of a TIFF file, through libtiff.

#include <shapeseek/common/error.h>

#include <tiffio.h>

#include <format>
#include <map>
#include <spanstream>

#include "io/grid.h"

namespace shapeseek::io {
namespace {

using TiffFile = std::unique_ptr<TIFF, void (*)(TIFF*)>;

// The stream must outlive the file.
TiffFile openTiff(std::istream& stream) {
  const std::unique_ptr<TIFFOpenOptions, void (*)(TIFFOpenOptions*)> options(TIFFOpenOptionsAlloc(),
                                                                             TIFFOpenOptionsFree);
  const auto keep_quiet = [](TIFF*, void*, const char*, const char*, va_list) { return 1; };
  TIFFOpenOptionsSetErrorHandlerExtR(options.get(), keep_quiet, nullptr);
  TIFFOpenOptionsSetWarningHandlerExtR(options.get(), keep_quiet, nullptr);
  const auto read = [](thandle_t buffer, void* to, tmsize_t size) -> tmsize_t {
    return static_cast<std::streambuf*>(buffer)->sgetn(static_cast<char*>(to), size);
  };
  const auto seek = [](thandle_t buffer, toff_t offset, int whence) -> toff_t {
    return std::streamoff(static_cast<std::streambuf*>(buffer)->pubseekoff(
        static_cast<std::streamoff>(offset), static_cast<std::ios::seekdir>(whence), std::ios::in));
  };
  const auto size = [](thandle_t buffer) -> toff_t {
    return static_cast<std::spanbuf*>(static_cast<std::streambuf*>(buffer))->span().size();
  };
  TiffFile file(TIFFClientOpenExt(
                    "", "rm", stream.rdbuf(), read, read, seek, [](thandle_t) { return 0; }, size,
                    nullptr, nullptr, options.get()),
                TIFFClose);
  if (!file)
    throw InputError("this is no TIFF file, or it is damaged or cut short");
  return file;
}

template <typename Value>
Value tiffField(TIFF* file, std::uint32_t tag) {
  Value value = 0;
  TIFFGetFieldDefaulted(file, tag, &value);
  return value;
}

Scalar tiffScalar(TIFF* file) {
  const std::map<std::pair<int, int>, Scalar> types{
      {{SAMPLEFORMAT_UINT, 16}, Scalar::kU16},   {{SAMPLEFORMAT_UINT, 32}, Scalar::kU32},
      {{SAMPLEFORMAT_INT, 16}, Scalar::kI16},    {{SAMPLEFORMAT_INT, 32}, Scalar::kI32},
      {{SAMPLEFORMAT_IEEEFP, 32}, Scalar::kF32}, {{SAMPLEFORMAT_IEEEFP, 64}, Scalar::kF64}};
  if (tiffField<std::uint16_t>(file, TIFFTAG_COMPRESSION) == COMPRESSION_SGILOG) {
    throw InputError(
        "it is compressed as LogLuv, which has ruined its numbers; with OpenCV, save it with "
        "IMWRITE_TIFF_COMPRESSION set to 1");
  }
  const int bits = tiffField<std::uint16_t>(file, TIFFTAG_BITSPERSAMPLE);
  const auto found = types.find({tiffField<std::uint16_t>(file, TIFFTAG_SAMPLEFORMAT), bits});
  if (found == types.end() && bits > 8)
    throw InputError("its numbers must be integers of 16 or 32 bits, or floats of 32 or 64");
  return found == types.end() ? Scalar::kU8 : found->second;
}

// A file is cut into tiles, or into strips, which are tiles as wide as the image. Each holds all
// channels, or one.
void readTiffBlocks(TIFF* file, Grid& grid) {
  const bool is_tiled = TIFFIsTiled(file) != 0;
  const std::size_t width =
      is_tiled ? tiffField<std::uint32_t>(file, TIFFTAG_TILEWIDTH) : grid.width;
  const std::size_t height =
      is_tiled ? tiffField<std::uint32_t>(file, TIFFTAG_TILELENGTH)
               : std::min<std::size_t>(tiffField<std::uint32_t>(file, TIFFTAG_ROWSPERSTRIP),
                                       grid.height);
  const bool is_planar =
      tiffField<std::uint16_t>(file, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
  const std::size_t channels = is_planar ? 1 : grid.channels;
  const std::size_t size = sizeOf(grid.type);
  if (width == 0 || height == 0 || width > (4 * grid.width * grid.height + (1U << 22U)) / height)
    throw InputError("it is damaged: its tiles do not suit its size");

  std::string block(width * height * channels * size, 0);
  grid.values.resize(grid.width * grid.height * grid.channels);
  std::uint32_t index = 0;
  for (std::size_t plane = 0; plane < grid.channels; plane += channels) {
    for (std::size_t top = 0; top < grid.height; top += height) {
      for (std::size_t left = 0; left < grid.width; left += width) {
        const std::size_t rows = std::min(height, grid.height - top);
        if ((is_tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip)(file, index++, block.data(),
                                                                    std::ssize(block)) <
            static_cast<tmsize_t>(rows * width * channels * size))
          throw InputError("it is damaged or cut short");
        for (std::size_t row = 0; row < rows; ++row) {
          double* to = &grid.values[((top + row) * grid.width + left) * grid.channels + plane];
          for (std::size_t i = 0; i < std::min(width, grid.width - left) * channels; ++i)
            to[is_planar ? i * grid.channels : i] =
                loadScalar(grid.type, &block[(row * width * channels + i) * size]);
        }
      }
    }
  }
}

}  // namespace

Grid parseTiff(std::string_view bytes, std::size_t max_pixels) {
  std::ispanstream stream(bytes);
  const TiffFile file = openTiff(stream);
  Grid grid(tiffField<std::uint32_t>(file.get(), TIFFTAG_IMAGEWIDTH),
            tiffField<std::uint32_t>(file.get(), TIFFTAG_IMAGELENGTH),
            tiffField<std::uint16_t>(file.get(), TIFFTAG_SAMPLESPERPIXEL), tiffScalar(file.get()),
            max_pixels);
  readTiffBlocks(file.get(), grid);
  return grid;
}

}  // namespace shapeseek::io
