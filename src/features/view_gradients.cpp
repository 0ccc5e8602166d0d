#include <shapeseek/common/error.h>
#include <shapeseek/common/parallel.h>
#include <shapeseek/common/random.h>
#include <shapeseek/features/view_gradients.h>
#include <format>

#include "features/gradient_patches.h"

namespace shapeseek {
namespace {

using ViewFrames = std::vector<Eigen::Matrix3f>;

// The rows are right, down and `towards`, which is the viewer's direction.
Eigen::Matrix3f viewFrame(const Eigen::Vector3f& towards) {
  Eigen::Matrix3f frame;
  frame.row(2) = towards.normalized();
  Eigen::Index least = 0;
  towards.cwiseAbs().minCoeff(&least);
  frame.row(1) = frame.row(2).cross(Eigen::Vector3f::Unit(least)).normalized();
  frame.row(0) = frame.row(1).cross(frame.row(2));
  return frame;
}

// The 13 lines through the faces, edges and corners of a cube. Swapping or reversing axes leaves
// them as they are, so like shapes are seen from like sides.
ViewFrames framesAround(const Eigen::Matrix3f& axes) {
  ViewFrames frames;
  for (int code = 14; code < 27; ++code) {
    const Eigen::Vector3i towards(code % 3 - 1, code / 3 % 3 - 1, code / 9 - 1);
    frames.emplace_back(viewFrame(towards.cast<float>()) * axes.transpose());
  }
  return frames;
}

// The sensor's own view and a ring around it, since no stored view is from just that side.
ViewFrames framesNear(const Eigen::Vector3f& towards_sensor) {
  constexpr int kTiltedViews = 6;
  constexpr float kTilt = 0.55F;  // The tangent. More shows sides that were not measured.
  ViewFrames frames = {viewFrame(towards_sensor)};
  for (int i = 0; i < kTiltedViews; ++i) {
    const float angle = 2 * float{M_PI} * static_cast<float>(i) / kTiltedViews;
    const Eigen::Vector3f tilted(kTilt * std::cos(angle), kTilt * std::sin(angle), 1);
    frames.emplace_back(viewFrame(tilted) * frames[0]);
  }
  return frames;
}

// For each patch size, one pixel from each of `count` equal runs of the covered ones.
std::vector<int> spreadPixels(const HeightView& view, std::size_t count, Random random) {
  std::vector<int> covered(view.heights.size() + 1);
  std::size_t total = 0;
  for (std::size_t i = 0; i < view.heights.size(); ++i) {
    covered[total] = static_cast<int>(i);
    total += view.heights[i] > 0 ? 1 : 0;
  }
  std::vector<int> pixels;
  const float run = static_cast<float>(total) / static_cast<float>(count);
  for (std::size_t i = 0; i < kPatchSizes * count; ++i) {
    const float place = run * (static_cast<float>(i % count) + random.uniform(0, 0.999F));
    pixels.push_back(covered[static_cast<std::size_t>(place)]);
  }
  return pixels;
}

}  // namespace

ViewGradientDescriber::ViewGradientDescriber(const ViewGradientOptions& options)
    : options_(options) {
  if (options.keypoints == 0)
    throw UsageError("view gradients need at least one keypoint");
}

std::string ViewGradientDescriber::name() const {
  return std::format("view-gradients/1(keypoints={},sensor={:d})", options_.keypoints,
                     options_.follows_sensor);
}

Features ViewGradientDescriber::describe(const Surface& surface) const {
  const ViewPainter painter(surface);
  const bool one_sided = options_.follows_sensor && surface.viewpoint;
  const ViewFrames frames = one_sided ? framesNear(*surface.viewpoint - surface.centre)
                                      : framesAround(painter.principalAxes());
  const std::size_t sides = one_sided ? 1 : 2;
  const std::size_t views = frames.size() * sides;
  const std::size_t per_size = (options_.keypoints + views - 1) / views;
  const std::size_t per_view = kPatchSizes * per_size;

  Features features{Points(views * per_view), Matrix(views * per_view, kPatchLength), views};
  parallelFor(frames.size(), [&](std::size_t frame) {
    const std::array<HeightView, 2> drawn = painter.draw(frames[frame]);
    for (std::size_t side = 0; side < sides; ++side) {
      const HeightView& view = drawn[side];
      std::size_t next = (frame * sides + side) * per_view;
      const std::vector<int> pixels = spreadPixels(view, per_size, Random(0, next));
      describePatches(view, pixels, features.descriptors.row(next));
      for (const int pixel : pixels) {
        const auto [row, column] = std::div(pixel, HeightView::kSide);
        features.positions[next++] =
            view.surface_from_image * Eigen::Vector3f(static_cast<float>(column) + 0.5F,
                                                      static_cast<float>(row) + 0.5F,
                                                      view.heights[pixel]);
      }
    }
  });
  return features;
}

}  // namespace shapeseek
