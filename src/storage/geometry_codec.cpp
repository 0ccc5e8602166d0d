#include <shapeseek/common/error.h>
#include <shapeseek/geometry/cleaning.h>
#include <shapeseek/storage/geometry_codec.h>

#include <meshoptimizer.h>
#include <zstd.h>

#include <algorithm>
#include <cmath>

#include "common/fork.h"

namespace shapeseek {
namespace {

constexpr double kGridReach = 32767;  // Cells from the centre to the farthest side of the box.
constexpr float kNormalReach = 127;
constexpr int kZstdLevel = 3;  // Higher levels gain 1% on what meshoptimizer leaves.

// meshoptimizer takes items whose size is a multiple of four bytes.
using GridPoint = std::array<std::int16_t, 4>;
using GridNormal = std::array<std::int8_t, 4>;

struct GeometryHeader {
  std::array<double, 3> origin;
  double step;                    // The side of a cell.
  double unit;                    // 0 where unknown.
  std::array<double, 12> sensor;  // The pose's top three rows, by columns; zeros where unknown.
  std::uint64_t points;
  std::uint64_t normals;
  std::uint64_t triangles;
};

using SensorMap = Eigen::Map<Eigen::Matrix<double, 3, 4>>;

struct GridShape {
  std::vector<GridPoint> points;
  std::vector<GridNormal> normals;
  std::vector<Triangle> triangles;
};

// Neither codec can shrink its input further than this, so a larger claim is damage.
constexpr std::size_t kMostZstdGain = 1U << 15U;
constexpr std::size_t kMostItemsPerByte = 64;

unsigned char* unsignedData(Bytes& bytes) { return reinterpret_cast<unsigned char*>(bytes.data()); }

const unsigned char* unsignedData(std::string_view bytes) {
  return reinterpret_cast<const unsigned char*>(bytes.data());
}

bool isSound(const GeometryHeader& header) {
  constexpr double kLargestStep = 1e16;  // Of any shape whose squared size is a float.
  const auto is_finite = [](double value) { return std::isfinite(value); };
  return std::all_of(header.origin.begin(), header.origin.end(), is_finite) &&
         std::all_of(header.sensor.begin(), header.sensor.end(), is_finite) &&
         is_finite(header.unit) && header.step > 0 && header.step < kLargestStep &&
         header.points > 0 && (header.normals == 0 || header.normals == header.points);
}

GridShape roundToGrid(const Shape& shape, const GeometryHeader& header) {
  const Eigen::Vector3d shift = shape.origin - Eigen::Vector3d(header.origin.data());
  GridShape grid{std::vector<GridPoint>(shape.points.size()),
                 std::vector<GridNormal>(shape.normals.size()), shape.triangles};
  for (std::size_t i = 0; i < grid.points.size(); ++i) {
    const Eigen::Array3d cell = (shape.points[i].cast<double>() + shift) / header.step;
    Eigen::Map<Eigen::Array<std::int16_t, 3, 1>>(grid.points[i].data()) =
        cell.rint().min(kGridReach).max(-kGridReach).cast<std::int16_t>();
  }
  for (std::size_t i = 0; i < grid.normals.size(); ++i) {
    const Eigen::Array3f cell = shape.normals[i].normalized() * kNormalReach;
    if (cell.allFinite()) {
      Eigen::Map<Eigen::Array<std::int8_t, 3, 1>>(grid.normals[i].data()) =
          cell.rint().cast<std::int8_t>();
    }
  }
  return grid;
}

// The codecs store differences, so neighbours on the surface must be neighbours in the lists.
void orderAlongStrips(GridShape& mesh) {
  std::uint32_t* indices = mesh.triangles.front().data();
  const std::size_t count = 3 * mesh.triangles.size();
  meshopt_optimizeVertexCacheStrip(indices, indices, count, mesh.points.size());
  meshopt_optimizeVertexFetch(mesh.points.data(), indices, count, mesh.points.data(),
                              mesh.points.size(), sizeof(GridPoint));
}

std::uint64_t mortonCode(const GridPoint& point) {
  std::uint64_t code = 0;
  for (unsigned axis = 0; axis < 3; ++axis) {
    std::uint64_t bits = point[axis] + 32768;
    bits = (bits | bits << 16U) & 0x0000ff0000ffU;
    bits = (bits | bits << 8U) & 0x00f00f00f00fU;
    bits = (bits | bits << 4U) & 0x0c30c30c30c3U;
    bits = (bits | bits << 2U) & 0x249249249249U;
    code |= bits << axis;
  }
  return code;
}

// Also keeps one point of each cell.
void orderAlongMortonCurve(GridShape& cloud) {
  std::vector<std::pair<std::uint64_t, std::uint32_t>> order(cloud.points.size());
  for (std::uint32_t i = 0; i < order.size(); ++i)
    order[i] = {mortonCode(cloud.points[i]), i};
  std::sort(order.begin(), order.end());
  GridShape sorted;
  for (const auto& [code, i] : order) {
    if (!sorted.points.empty() && sorted.points.back() == cloud.points[i])
      continue;
    sorted.points.push_back(cloud.points[i]);
    if (!cloud.normals.empty())
      sorted.normals.push_back(cloud.normals[i]);
  }
  cloud = std::move(sorted);
}

// Format 1 has version 0 of both codecs, which every release of meshoptimizer decodes. Its default
// moves on, and is the whole process's to change.
std::unique_lock<std::mutex> pinCodecVersions() {
  std::unique_lock lock(forkSafeMutex());
  meshopt_encodeVertexVersion(0);
  meshopt_encodeIndexVersion(0);
  return lock;
}

template <typename Item>
Bytes encodeItems(const std::vector<Item>& items) {
  Bytes bytes(meshopt_encodeVertexBufferBound(items.size(), sizeof(Item)), 0);
  bytes.resize(meshopt_encodeVertexBuffer(unsignedData(bytes), bytes.size(), items.data(),
                                          items.size(), sizeof(Item)));
  return bytes;
}

template <typename Item>
std::vector<Item> decodeItems(std::string_view bytes, std::size_t count) {
  checkRecord(count / kMostItemsPerByte <= bytes.size());
  std::vector<Item> items(count);
  checkRecord(meshopt_decodeVertexBuffer(items.data(), count, sizeof(Item), unsignedData(bytes),
                                         bytes.size()) == 0);
  return items;
}

Bytes encodeTriangles(const GridShape& grid) {
  const std::size_t count = 3 * grid.triangles.size();
  Bytes bytes(meshopt_encodeIndexBufferBound(count, grid.points.size()), 0);
  bytes.resize(meshopt_encodeIndexBuffer(
      unsignedData(bytes), bytes.size(),
      reinterpret_cast<const std::uint32_t*>(grid.triangles.data()), count));
  return bytes;
}

std::vector<Triangle> decodeTriangles(std::string_view bytes, const GeometryHeader& header) {
  checkRecord(header.triangles <= bytes.size());
  std::vector<Triangle> triangles(header.triangles);
  checkRecord(meshopt_decodeIndexBuffer(triangles.data(), 3 * triangles.size(),
                                        sizeof(std::uint32_t), unsignedData(bytes),
                                        bytes.size()) == 0);
  std::uint32_t highest = 0;
  for (const Triangle& triangle : triangles)
    highest = std::max({highest, triangle[0], triangle[1], triangle[2]});
  checkRecord(highest < header.points);
  return triangles;
}

Bytes zstdCompress(const Bytes& plain) {
  Bytes bytes(ZSTD_compressBound(plain.size()), 0);
  const std::size_t size =
      ZSTD_compress(bytes.data(), bytes.size(), plain.data(), plain.size(), kZstdLevel);
  if (ZSTD_isError(size) != 0)
    throw Error(std::string("cannot compress the shape: ") + ZSTD_getErrorName(size));
  return bytes.substr(0, size);
}

Bytes zstdDecompress(std::string_view bytes) {
  const std::size_t size = ZSTD_getFrameContentSize(bytes.data(), bytes.size());
  checkRecord(size / kMostZstdGain <= bytes.size());
  Bytes plain(size, 0);
  checkRecord(ZSTD_decompress(plain.data(), size, bytes.data(), bytes.size()) == size);
  return plain;
}

Bytes packPaint(const Paint& paint) {
  if (paint.isEmpty())
    return {};
  ByteWriter writer;
  writer.write(paint.corner);
  writer.write(paint.step);
  writer.write(paint.size);
  writer.write(paint.voxels);
  return zstdCompress(writer.take());
}

}  // namespace

Bytes packGeometry(const Shape& shape) {
  const Shape clean = cleaned(shape);
  const Eigen::AlignedBox3d box = boundingBox(clean);
  const double side = box.isEmpty() ? 0 : box.sizes().maxCoeff();
  if (!std::isnormal(static_cast<float>(side * side)) || !box.center().allFinite())
    throw InputError("has no extent that can be described: no two points lie apart");

  GeometryHeader header{};
  Eigen::Map<Eigen::Vector3d>(header.origin.data()) = box.center();
  header.step = side / (2 * kGridReach);
  header.unit = shape.unit.value_or(0);
  // A sensor at the origin is what an unknown one is taken for, and what most formats cannot state.
  if (clean.sensor && clean.sensor->matrix().allFinite() && !clean.isMesh() &&
      !clean.sensor->matrix().isIdentity(0))
    SensorMap(header.sensor.data()) = clean.sensor->affine();

  GridShape grid = roundToGrid(clean, header);
  if (clean.isMesh())
    orderAlongStrips(grid);
  else
    orderAlongMortonCurve(grid);
  header.points = grid.points.size();
  header.normals = grid.normals.size();
  header.triangles = grid.triangles.size();

  ByteWriter writer;
  writer.write(header);
  {
    const std::unique_lock pinned = pinCodecVersions();
    writer.write(encodeItems(grid.points));
    writer.write(encodeItems(grid.normals));
    writer.write(encodeTriangles(grid));
  }
  return zstdCompress(writer.take()) + packPaint(Paint::of(shape));
}

std::string_view withoutPaint(std::string_view packed) {
  const std::size_t size = ZSTD_findFrameCompressedSize(packed.data(), packed.size());
  checkRecord(ZSTD_isError(size) == 0);
  return packed.substr(0, size);
}

bool addsNothing(std::string_view packed, std::string_view stored) {
  return packed == stored || packed == withoutPaint(stored);
}

Paint unpackPaint(std::string_view packed) {
  packed.remove_prefix(withoutPaint(packed).size());
  if (packed.empty())
    return {};
  const Bytes plain = zstdDecompress(packed);
  ByteReader reader(plain);
  Paint paint{reader.read<Eigen::Vector3d>(), reader.read<double>(), reader.read<Eigen::Array3i>(),
              reader.readVector<Color>()};
  checkRecord(paint.corner.allFinite() && std::isnormal(paint.step) &&
              (paint.size > 0 && paint.size <= Paint::kLongestSide).all() &&
              paint.size.prod() == std::ssize(paint.voxels));
  return paint;
}

Shape unpackGeometry(std::string_view packed) {
  const Bytes plain = zstdDecompress(withoutPaint(packed));
  ByteReader reader(plain);
  auto header = reader.read<GeometryHeader>();
  checkRecord(isSound(header));
  const auto points = decodeItems<GridPoint>(reader.readText(), header.points);
  const auto normals = decodeItems<GridNormal>(reader.readText(), header.normals);

  Shape shape;
  shape.triangles = decodeTriangles(reader.readText(), header);
  shape.origin = Eigen::Vector3d(header.origin.data());
  const auto step = static_cast<float>(header.step);
  shape.points.reserve(points.size());
  for (const GridPoint& point : points)
    shape.points.emplace_back(Eigen::Vector3f(point[0], point[1], point[2]) * step);
  shape.normals.reserve(normals.size());
  for (const GridNormal& normal : normals)
    shape.normals.push_back(Eigen::Vector3f(normal[0], normal[1], normal[2]).normalized());
  if (header.unit > 0)
    shape.unit = header.unit;
  if (const SensorMap sensor(header.sensor.data()); !sensor.isZero(0))
    shape.sensor.emplace(Pose::Identity()).affine() = sensor;
  return shape;
}

}  // namespace shapeseek
