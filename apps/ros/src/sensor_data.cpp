#include "sensor_data.h"

#include "io/binary.h"
#include "io/shape_builder.h"
#include "io/text.h"

#include <format>
#include <map>

namespace shapeseek::node {
namespace {

using io::Scalar;

struct Column {
  std::uint32_t offset;
  Scalar type;
};
using Columns = std::array<Column, 3>;

// Calls `visit` with the bytes of each point or pixel.
template <typename Visit>
void forEachCell(const Raster& raster, std::size_t cell_size, const Visit& visit) {
  const std::size_t row_size = raster.width * cell_size;
  // Some publishers leave the step at 0.
  const std::size_t row_step = raster.row_step == 0 ? row_size : raster.row_step;
  if (row_size == 0 || raster.height == 0)
    return;
  if (row_size > raster.bytes.size() ||
      (raster.height > 1 &&
       (row_step < row_size || (raster.bytes.size() - row_size) / row_step < raster.height - 1))) {
    throw InputError(std::format("{} bytes in rows of {} cannot hold {}x{} points of {} bytes",
                                 raster.bytes.size(), row_step, raster.width, raster.height,
                                 cell_size));
  }
  for (std::size_t row = 0; row < raster.height; ++row) {
    for (std::size_t at = 0; at < row_size; at += cell_size)
      visit(raster.bytes.data() + row * row_step + at);
  }
}

std::optional<Columns> findColumns(const std::vector<Field>& fields, const std::string& prefix,
                                   std::uint32_t point_step) {
  // By PointField's datatype, from 1.
  constexpr std::array kTypes{Scalar::kI8,  Scalar::kU8,  Scalar::kI16, Scalar::kU16, Scalar::kI32,
                              Scalar::kU32, Scalar::kF32, Scalar::kF64, Scalar::kI64, Scalar::kU64};
  Columns columns{};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const std::string name = prefix + "xyz"[axis];
    const auto field = std::find_if(fields.begin(), fields.end(),
                                    [&](const Field& f) { return io::sameWord(f.name, name); });
    if (field == fields.end())
      return std::nullopt;
    if (field->datatype < 1 || field->datatype > kTypes.size())
      throw InputError(std::format("field {} has the unknown type {}", name, field->datatype));
    columns[axis] = {field->offset, kTypes[field->datatype - 1]};
    if (field->offset + io::sizeOf(columns[axis].type) > point_step)
      throw InputError(std::format("field {} ends beyond the point_step of {}", name, point_step));
  }
  return columns;
}

}  // namespace

Shape decodeCloud(const Raster& raster, std::uint32_t point_step, const std::vector<Field>& fields,
                  const std::vector<std::uint32_t>& triangles) {
  const std::optional<Columns> position = findColumns(fields, "", point_step);
  const std::optional<Columns> normal = findColumns(fields, "normal_", point_step);
  if (!position)
    throw InputError("the cloud needs the fields x, y and z");
  if (triangles.size() % 3 != 0)
    throw InputError("triangles need three indices each");

  const auto color = std::ranges::find_if(fields, [&](const Field& field) {
    return (field.name == "rgb" || field.name == "rgba") && field.offset + 4UZ <= point_step;
  });
  io::ShapeBuilder builder({});
  const auto vector = [&](const char* point, const Columns& columns) {
    const auto value = [&](const Column& column) {
      return io::loadScalar(column.type, point + column.offset, raster.is_big_endian);
    };
    return Eigen::Vector3d(value(columns[0]), value(columns[1]), value(columns[2]));
  };
  forEachCell(raster, point_step, [&](const char* point) {
    builder.addPoint(vector(point, *position));
    if (normal)
      builder.addNormal(vector(point, *normal));
    if (color != fields.end())
      builder.addColor(
          unpackColor(io::load<std::uint32_t>(point + color->offset, raster.is_big_endian)));
  });
  for (std::size_t i = 0; i < triangles.size(); ++i) {
    builder.addCorner(triangles[i]);
    if (i % 3 == 2)
      builder.endFace();
  }
  Shape shape = builder.finishEvenIfEmpty();
  shape.width = raster.height > 1 ? raster.width : 0;
  shape.unit = 1;
  return shape;
}

std::vector<Color> decodeColors(const Raster& raster, const std::string& encoding) {
  // The bytes of a pixel, and which of them are red, green and blue.
  const std::map<std::string, std::array<std::size_t, 4>> layouts{{"rgb8", {3, 0, 1, 2}},
                                                                  {"bgr8", {3, 2, 1, 0}},
                                                                  {"rgba8", {4, 0, 1, 2}},
                                                                  {"bgra8", {4, 2, 1, 0}},
                                                                  {"mono8", {1, 0, 0, 0}}};
  const auto layout = layouts.find(encoding);
  if (layout == layouts.end())
    throw InputError("a colour image is rgb8, bgr8, rgba8, bgra8 or mono8, not " +
                     io::excerpt(encoding));
  const auto [size, red, green, blue] = layout->second;
  std::vector<Color> colors;
  forEachCell(raster, size, [&](const char* pixel) {
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(pixel);
    colors.push_back({bytes[red], bytes[green], bytes[blue]});
  });
  return colors;
}

Shape decodeDepth(const Raster& raster, const std::string& encoding, const CameraInfo& camera,
                  bool is_rectified) {
  const bool is_float = encoding == "32FC1";
  if (!is_float && encoding != "16UC1" && encoding != "mono16")
    throw InputError("a depth image is 16UC1, mono16 or 32FC1, not " + io::excerpt(encoding));
  std::vector<float> depths;
  forEachCell(raster, is_float ? 4 : 2, [&](const char* pixel) {
    if (is_float) {
      depths.push_back(io::load<float>(pixel, raster.is_big_endian));
    } else {  // The greatest value, like 0, is no measurement.
      const auto millimetres = io::load<std::uint16_t>(pixel, raster.is_big_endian);
      depths.push_back(millimetres == UINT16_MAX ? 0 : millimetres / 1000.F);
    }
  });
  Shape cloud = camera.unproject(depths, raster.width, is_rectified);
  cloud.unit = 1;
  return cloud;
}

}  // namespace shapeseek::node
