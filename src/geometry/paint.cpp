#include <shapeseek/geometry/paint.h>
#include <shapeseek/geometry/sampling.h>

#include <algorithm>
#include <ranges>

namespace shapeseek {
namespace {

constexpr std::size_t kTexels = 60'000;  // About six for each voxel of the surface.
constexpr int kVoxelsAlongDiagonal = 80;
constexpr int kPaintMargin = 3;  // Voxels around the surface, as far as a sensor's points stray.

// Between the values at the corners of a texel's triangle.
Eigen::Vector3f interpolate(const Shape& mesh, const Texel& texel, const auto& value_at) {
  const auto [a, b, c] = mesh.triangles[texel.triangle];
  const auto [s, t] = texel.weights;
  return (1 - s - t) * value_at(a) + s * value_at(b) + t * value_at(c);
}

std::vector<Texel> texelsOf(const Shape& mesh) {
  if (!mesh.texels.empty() || !mesh.hasColors())
    return mesh.texels;
  std::vector<Texel> texels = spreadTexels(mesh);
  for (Texel& texel : texels) {
    texel.color = roundColor(interpolate(
        mesh, texel, [&](std::size_t i) -> Eigen::Vector3f { return valuesOf(mesh.colors[i]); }));
  }
  return texels;
}

}  // namespace

std::vector<Texel> spreadTexels(const Shape& mesh) {
  Random random(0);
  const MeshSample sample = sampleMesh(mesh, kTexels, random);
  std::vector<Texel> texels;
  for (const auto& [point, triangle] : std::views::zip(sample.points, sample.triangles)) {
    const auto [a, b, c] = mesh.triangles[triangle];
    const auto from_first = [&](const Eigen::Vector3f& other) -> Eigen::Vector3d {
      return (other - mesh.points[a]).cast<double>();
    };
    const Eigen::Vector3d normal = from_first(mesh.points[b]).cross(from_first(mesh.points[c]));
    const auto share = [&](const Eigen::Vector3f& one, const Eigen::Vector3f& other) {
      return static_cast<float>(from_first(one).cross(from_first(other)).dot(normal) /
                                normal.squaredNorm());
    };
    texels.push_back({triangle, {share(point, mesh.points[c]), share(mesh.points[b], point)}, {}});
  }
  return texels;
}

Shape coloredPoints(const Shape& shape, std::size_t count) {
  Shape cloud;
  cloud.origin = shape.origin;
  cloud.unit = shape.unit;
  const Eigen::Vector3f no_return = -shape.origin.cast<float>();
  const auto add = [&](const Eigen::Vector3f& point, const Color& color) {
    if (std::isfinite(point.sum()) && point != no_return) {
      cloud.points.push_back(point);
      cloud.colors.push_back(color);
    }
  };
  for (const Texel& texel : texelsOf(shape)) {
    if (texel.triangle < shape.triangles.size())
      add(interpolate(shape, texel, [&](std::size_t i) { return shape.points[i]; }), texel.color);
  }
  if (!shape.isMesh() && shape.hasColors()) {
    for (const auto& [point, color] : std::views::zip(shape.points, shape.colors))
      add(point, color);
  }
  if (std::ranges::all_of(cloud.colors, [](const Color& color) { return color == Paint::kNone; }))
    count = 0;
  if (cloud.points.size() > count) {
    Random random(0);
    const std::vector<std::size_t> kept = thinnedIndices(cloud.points.size(), count, random);
    cloud.points = select(cloud.points, kept);
    cloud.colors = select(cloud.colors, kept);
  }
  return cloud;
}

Paint Paint::of(const Shape& shape) {
  const Shape cloud = coloredPoints(shape, std::numeric_limits<std::size_t>::max());
  const Eigen::AlignedBox3d box = boundingBox(cloud);
  Paint paint;
  if (box.isEmpty() || !std::isnormal(box.diagonal().norm()))
    return paint;
  paint.step = box.diagonal().norm() / kVoxelsAlongDiagonal;
  paint.corner = box.min().array() - (kPaintMargin + 0.5) * paint.step;
  paint.size = (box.sizes().array() / paint.step).cast<int>() + 2 * kPaintMargin + 2;
  std::vector<Eigen::Array<std::uint64_t, 4, 1, Eigen::DontAlign>> sums(paint.size.prod(),
                                                                        {0, 0, 0, 0});
  for (std::size_t i = 0; i < cloud.points.size(); ++i) {
    const auto [red, green, blue] = cloud.colors[i];
    sums[paint.indexOf(((cloud.position(i) - paint.corner) / paint.step).cast<int>())] +=
        Eigen::Array<std::uint64_t, 4, 1>(red, green, blue, 1);
  }
  for (const auto& sum : sums) {
    const Color mean = roundColor(sum.head<3>().cast<float>() / static_cast<float>(sum[3]));
    paint.voxels.push_back(sum[3] > 0 && mean == kNone ? Color{1, 1, 1} : mean);
  }
  return paint;
}

Paint Paint::thickened() const {
  Paint paint = *this;
  const int count = size.prod();
  for (int round = 0; round < kPaintMargin; ++round) {
    const std::vector<Color> before = paint.voxels;
    for (const int stride : {1, size.x(), size.x() * size.y()}) {
      for (int i = stride; i + stride < count; ++i) {
        if (paint.voxels[i] == kNone)
          paint.voxels[i] = std::max(before[i - stride], before[i + stride]);
      }
    }
  }
  return paint;
}

}  // namespace shapeseek
