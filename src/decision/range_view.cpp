#include "decision/range_view.h"

#include <shapeseek/common/statistics.h>

namespace shapeseek {
namespace {

constexpr float kMostPixels = 512;  // From an image's centre to its edge.

// Leaves the camera only the pixels of the box, which is in its present ones.
Camera cropped(Camera camera, const Eigen::AlignedBox2f& box) {
  const Eigen::Array2f centre(camera.cx, camera.cy);
  const Eigen::Array2f low = box.min().array().max(centre - kMostPixels).floor() - 1;
  const Eigen::Array2f high = box.max().array().min(centre + kMostPixels).ceil() + 2;
  camera.cx -= low.x();
  camera.cy -= low.y();
  camera.width = static_cast<int>(std::max(high.x() - low.x(), 0.F));
  camera.height = static_cast<int>(std::max(high.y() - low.y(), 0.F));
  return camera;
}

Eigen::Vector3f inFrameOf(const Camera& camera, const Eigen::Vector3f& point) {
  return (camera.camera_from_shape * point.cast<double>()).cast<float>();
}

// Along the ray through a point of the camera's frame.
float depthTowards(const DepthImage& image, const Eigen::Vector3f& seen) {
  if (seen.z() <= 0)
    return DepthImage::kEmpty;
  const Eigen::Array2f at = image.camera.project(seen).array().max(-2).min(4 * kMostPixels) + 2.5F;
  return image.at(static_cast<int>(at.x()) - 2, static_cast<int>(at.y()) - 2);
}

void tally(ViewMeasures& shares, float depth, float nearest, float farthest, float weight) {
  if (depth == DepthImage::kEmpty)
    return;
  if (depth > farthest)
    shares.violated += weight;
  else
    (depth < nearest ? shares.hidden : shares.confirmed) += weight;
}

void divide(ViewMeasures& shares, float total) {
  for (float* share : {&shares.confirmed, &shares.hidden, &shares.violated, &shares.steep,
                       &shares.unseen, &shares.holes})
    *share /= std::max(total, 1.F);
}

// A pixel without a measurement is at a frayed edge, in a hole, or in a stretch that was not seen.
void tallyMissing(ViewMeasures& shares, const DepthImage& measured, int u, int v) {
  constexpr int kFrayed = 2;  // In pixels, like the next.
  constexpr int kWidestHole = 6;
  int nearest = kWidestHole + 1;
  int farthest = 0;
  for (const auto& [du, dv] : {std::pair(1, 0), {-1, 0}, {0, 1}, {0, -1}}) {
    int steps = 1;
    while (steps <= kWidestHole &&
           measured.at(u + steps * du, v + steps * dv) == DepthImage::kEmpty)
      ++steps;
    nearest = std::min(nearest, steps);
    farthest = std::max(farthest, steps);
  }
  shares.unseen += nearest > kFrayed ? 1 : 0;
  shares.holes += farthest <= kWidestHole ? 1 : 0;
}

// See ViewMeasures::outlined. Pixel (0, 0) of `expected` is `corner` of `measured`.
float outlinedShare(const DepthImage& expected, const DepthImage& measured,
                    const Eigen::Array2i& corner, float tolerance) {
  constexpr int kStep = 3;  // In pixels: past a blurred edge, and an error of the pose.
  const auto measured_at = [&](int u, int v) {
    return measured.at(corner.x() + u, corner.y() + v);
  };
  float edges = 0;
  float steps = 0;
  for (int v = 0; v < expected.camera.height; ++v) {
    for (int u = 0; u < expected.camera.width; ++u) {
      if (expected.at(u, v) == DepthImage::kEmpty)
        continue;
      for (const auto& [du, dv] : {std::pair(1, 0), {-1, 0}, {0, 1}, {0, -1}}) {
        if (expected.at(u + du, v + dv) < DepthImage::kEmpty ||
            expected.at(u + kStep * du, v + kStep * dv) < DepthImage::kEmpty)
          continue;
        const float inner = expected.at(u - du, v - dv);
        const int back = inner < DepthImage::kEmpty ? 1 : 0;
        const float inside = measured_at(u - back * du, v - back * dv);
        if (!(std::abs(inside - expected.at(u - back * du, v - back * dv)) < 2 * tolerance))
          continue;
        // A slanted wall falls away too, so the slope farther out is taken off.
        const float outside = measured_at(u + kStep * du, v + kStep * dv);
        const float beyond = measured_at(u + (2 * kStep + 1) * du, v + (2 * kStep + 1) * dv);
        const float slope = beyond < DepthImage::kEmpty ? std::max(beyond - outside, 0.F) : 0;
        ++edges;
        steps += outside - inside > tolerance + slope ? 1 : 0;
      }
    }
  }
  return steps / std::max(edges, 1.F);
}

}  // namespace

RangeView::RangeView(const Points& points, const Eigen::Vector3f& eye, float resolution,
                     float splat)
    : eye_(eye) {
  const std::size_t stride = points.size() / 4096 + 1;
  Eigen::Vector3f sight = Eigen::Vector3f::Zero();
  std::vector<float> ranges;
  for (std::size_t i = 0; i < points.size(); i += stride) {
    sight += (points[i] - eye).normalized();
    ranges.push_back((points[i] - eye).norm());
  }
  const float range = quantile(ranges, 0.5);
  Camera camera = Camera::lookingAt(eye, eye + range * sight.normalized(), range / 2, 1);
  camera.fx = camera.fy = range / resolution;
  camera.cx = camera.cy = 0;
  Eigen::AlignedBox2f box(Eigen::Vector2f::Zero());
  for (std::size_t i = 0; i < points.size(); i += stride) {
    if (const Eigen::Vector3f seen = inFrameOf(camera, points[i]); seen.z() > 0)
      box.extend(camera.project(seen));
  }
  measured_ = renderPoints(points, splat, cropped(camera, box));
}

Camera RangeView::windowOn(const Eigen::Vector3f& centre, float radius) const {
  const Eigen::Vector3f seen = inFrameOf(measured_.camera, centre);
  Eigen::AlignedBox2f box;
  for (const float side : {-radius, radius}) {
    for (const float depth : {seen.z() - radius, seen.z() + radius})
      box.extend(measured_.camera.project(
          {seen.x() + side, seen.y() + side, std::max(depth, 0.01F * radius)}));
  }
  return cropped(measured_.camera, box);
}

RangeView::Comparison RangeView::compare(const DenseModel& model, const Alignment& model_from_scan,
                                         float tolerance) const {
  const Alignment back = model_from_scan.inverse();
  const Camera window = windowOn(back.translation, back.scale * model.radius());
  Pose scan_from_model(back.rotation.cast<double>());
  scan_from_model.translation() = back.translation.cast<double>();
  Camera in_model = window;
  in_model.camera_from_shape = window.camera_from_shape * scan_from_model;
  in_model.camera_from_shape.translation() /= back.scale;
  DepthImage image = model.render(in_model);
  for (float& depth : image.depth)
    depth *= back.scale;
  const std::vector<float>& expected = image.depth;

  // A pixel's neighbours count too, which forgives slopes, edges and half a pixel of error.
  constexpr float kSteep = 4;  // In pixel widths, across two pixels: 63 degrees.
  Comparison result;
  result.farthest = {window, std::vector<float>(expected.size(), DepthImage::kEmpty), {}};
  const auto left = static_cast<int>(std::lround(measured_.camera.cx - window.cx));
  const auto top = static_cast<int>(std::lround(measured_.camera.cy - window.cy));
  float shown = 0;
  for (int v = 1; v + 1 < window.height; ++v) {
    for (int u = 1; u + 1 < window.width; ++u) {
      const int i = v * window.width + u;
      if (expected[i] == DepthImage::kEmpty)
        continue;
      const auto [near, far] =
          std::minmax({expected[i], expected[i - 1], expected[i + 1], expected[i - window.width],
                       expected[i + window.width]});
      result.farthest.depth[i] = far + tolerance;
      const float measured = measured_.at(left + u, top + v);
      tally(result.shares, measured, near - 2 * tolerance, result.farthest.depth[i], 1);
      if (far - near > kSteep * near / window.fx)
        ++result.shares.steep;
      else if (measured == DepthImage::kEmpty)
        tallyMissing(result.shares, measured_, left + u, top + v);
      ++shown;
    }
  }
  divide(result.shares, shown);
  result.shares.outlined = outlinedShare(image, measured_, {left, top}, tolerance);
  return result;
}

ViewMeasures RangeView::glance(const Surfels& model, float tolerance) const {
  const Eigen::Matrix3f rotation = measured_.camera.camera_from_shape.linear().cast<float>();
  ViewMeasures shares;
  float shown = 0;
  for (std::size_t i = 0; i < model.size(); ++i) {
    const Eigen::Vector3f ray = model.points[i] - eye_;
    const float facing = -model.normals[i].dot(ray) / ray.norm();
    if (facing < 0.15F)
      continue;
    const Eigen::Vector3f seen = rotation * ray;
    const float slack = tolerance / std::max(facing, 0.4F);
    tally(shares, depthTowards(measured_, seen), seen.z() - slack, seen.z() + slack, facing);
    shown += facing;
  }
  divide(shares, shown);
  return shares;
}

bool RangeView::Comparison::hides(const Eigen::Vector3f& point) const {
  const Eigen::Vector3f seen = inFrameOf(farthest.camera, point);
  return seen.z() > depthTowards(farthest, seen);
}

}  // namespace shapeseek
