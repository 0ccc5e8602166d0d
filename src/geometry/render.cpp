#include <shapeseek/geometry/render.h>

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "geometry/render.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace shapeseek::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr std::size_t kOverrun = 16;  // A span may touch this many pixels past the image's end.
constexpr hn::CappedTag<float, kOverrun / 2> kSpan;
constexpr hn::RebindToUnsigned<decltype(kSpan)> kSources;

// A point on the screen. Nearness is 1 / depth, which is linear across a triangle.
struct Corner {
  float u, v, nearness;
  int column, row;  // Of the first pixel centre at or after it, within the image. Row -1: behind.
};

// Draws with nearness in place of depth, so that 0 is empty.
class Canvas {
 public:
  explicit Canvas(const Camera& camera)
      : image_{camera, std::vector<float>(pixels(camera) + kOverrun),
               std::vector<std::uint32_t>(pixels(camera) + kOverrun)},
        rotation_(camera.camera_from_shape.linear().cast<float>()),
        shift_(camera.camera_from_shape.translation().cast<float>()) {}

  HWY_INLINE int column(float u) const { return firstPixel(u, image_.camera.width); }
  HWY_INLINE int row(float v) const { return firstPixel(v, image_.camera.height); }

  HWY_INLINE Corner project(const Eigen::Vector3f& point) const {
    const Eigen::Vector3f seen = rotation_ * point + shift_;
    const Camera& camera = image_.camera;
    const float nearness = 1 / seen.z();
    const float u = seen.x() * nearness * camera.fx + camera.cx;
    const float v = seen.y() * nearness * camera.fy + camera.cy;
    if (seen.z() > 0 && std::isfinite(u + v))
      return {u, v, nearness, column(u), row(v)};
    return {0, 0, 0, 0, -1};
  }

  // Pixels [begin, end) of a row, whose nearness is `first` and rises by `slope` a pixel.
  HWY_INLINE void drawSpan(int at_row, int begin, int end, float first, float slope,
                           std::uint32_t source) {
    const std::size_t start = static_cast<std::size_t>(at_row) * image_.camera.width;
    auto steps = hn::Iota(kSpan, 0);
    const auto length = hn::Set(kSpan, static_cast<float>(end - begin));
    for (int u = begin; u < end; u += hn::Lanes(kSpan)) {
      float* depth = &image_.depth[start + u];
      std::uint32_t* sources = &image_.source[start + u];
      const auto old = hn::LoadU(kSpan, depth);
      const auto nearness = hn::MulAdd(steps, hn::Set(kSpan, slope), hn::Set(kSpan, first));
      const auto wins = hn::And(hn::Gt(nearness, old), hn::Lt(steps, length));
      hn::StoreU(hn::IfThenElse(wins, nearness, old), kSpan, depth);
      hn::StoreU(hn::IfThenElse(hn::RebindMask(kSources, wins), hn::Set(kSources, source),
                                hn::LoadU(kSources, sources)),
                 kSources, sources);
      steps = hn::Add(steps, hn::Set(kSpan, hn::Lanes(kSpan)));
    }
  }

  // Neighbours compute their shared edge from the same two ends, so they leave no gap.
  HWY_INLINE void drawTriangle(const Corner* a, const Corner* b, const Corner* c,
                               std::uint32_t source) {
    if (b->v < a->v)
      std::swap(a, b);
    if (c->v < b->v)
      std::swap(b, c);
    if (b->v < a->v)
      std::swap(a, b);
    const float area = (b->u - a->u) * (c->v - a->v) - (c->u - a->u) * (b->v - a->v);
    if (std::abs(area) < 1e-6F)
      return;
    const float rise_b = (b->nearness - a->nearness) / area;
    const float rise_c = (c->nearness - a->nearness) / area;
    const float per_u = rise_b * (c->v - a->v) - rise_c * (b->v - a->v);
    const float per_v = rise_c * (b->u - a->u) - rise_b * (c->u - a->u);
    const float long_slope = (c->u - a->u) / (c->v - a->v);
    for (const auto& [from, to] : {std::pair(a, b), std::pair(b, c)}) {
      const float slope = (to->u - from->u) / (to->v - from->v);
      for (int v = from->row; v < to->row; ++v) {
        const auto y = static_cast<float>(v);
        const int one = column(a->u + (y - a->v) * long_slope);
        const int other = column(from->u + (y - from->v) * slope);
        const int begin = std::min(one, other);
        const float first =
            a->nearness + (static_cast<float>(begin) - a->u) * per_u + (y - a->v) * per_v;
        drawSpan(v, begin, std::max(one, other), first, per_u, source);
      }
    }
  }

  DepthImage finish() {
    image_.depth.resize(pixels(image_.camera));
    image_.source.resize(pixels(image_.camera));
    for (float& value : image_.depth)
      value = 1 / value;
    return std::move(image_);
  }

 private:
  static std::size_t pixels(const Camera& camera) {
    return static_cast<std::size_t>(camera.width) * camera.height;
  }

  static HWY_INLINE int firstPixel(float at, int size) {
    return static_cast<int>(std::ceil(std::min(std::max(0.F, at), static_cast<float>(size))));
  }

  DepthImage image_;
  Eigen::Matrix3f rotation_;
  Eigen::Vector3f shift_;
};

void drawMesh(const Shape& mesh, const Camera& camera, DepthImage& image) {
  Canvas canvas(camera);
  std::vector<Corner> corners(mesh.points.size());
  for (std::size_t i = 0; i < corners.size(); ++i)
    corners[i] = canvas.project(mesh.points[i]);
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
    const Corner& a = corners[mesh.triangles[i][0]];
    const Corner& b = corners[mesh.triangles[i][1]];
    const Corner& c = corners[mesh.triangles[i][2]];
    // Most triangles of a fine mesh fall between the pixels; one branch drops them.
    const int rows = (a.row ^ b.row) | (a.row ^ c.row);
    const int columns = (a.column ^ b.column) | (a.column ^ c.column);
    if (std::min({rows, columns, (a.row | b.row | c.row) + 1}) > 0)
      canvas.drawTriangle(&a, &b, &c, i);
  }
  image = canvas.finish();
}

void drawPoints(const Points& points, float size, const Camera& camera, DepthImage& image) {
  Canvas canvas(camera);
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Corner at = canvas.project(points[i]);
    if (at.row < 0)
      continue;
    const float half_u = 0.5F * std::max(1.F, size * camera.fx * at.nearness);
    const float half_v = 0.5F * std::max(1.F, size * camera.fy * at.nearness);
    const int begin = canvas.column(at.u - half_u);
    const int end = canvas.column(at.u + half_u);
    for (int v = canvas.row(at.v - half_v), last = canvas.row(at.v + half_v); v < last; ++v)
      canvas.drawSpan(v, begin, end, at.nearness, 0, i);
  }
  image = canvas.finish();
}

}  // namespace shapeseek::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace shapeseek {

HWY_EXPORT(drawMesh);
HWY_EXPORT(drawPoints);

DepthImage renderMesh(const Shape& mesh, const Camera& camera) {
  DepthImage image;
  HWY_DYNAMIC_DISPATCH(drawMesh)(mesh, camera, image);
  return image;
}

DepthImage renderPoints(const Points& points, float size, const Camera& camera) {
  DepthImage image;
  HWY_DYNAMIC_DISPATCH(drawPoints)(points, size, camera, image);
  return image;
}

}  // namespace shapeseek
#endif
