#include "geometry/range_image.h"

#include <shapeseek/common/statistics.h>

#include <numbers>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "geometry/range_image.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "common/vector3-inl.h"

HWY_BEFORE_NAMESPACE();
namespace shapeseek::HWY_NAMESPACE {

// Calls `body(i)` for vectors of pixels that have all neighbours up to `border` rows away. An empty
// pixel's differences are infinite or NaN, and so fail every test for being small.
HWY_INLINE void forInnerPixels(const Camera& camera, int border, const auto& body) {
  const auto lanes = static_cast<int>(hn::Lanes(kFloats));
  const int first = border * (camera.width + 1);
  const int last = camera.width * camera.height - first - lanes;
  for (int i = first; i < last + lanes && first <= last; i += lanes)
    body(std::min(i, last));
}

// Opposite neighbours count in pairs, so that a slope stays as it is up to its edge.
void smoothDepths(const DepthImage& image, float* smooth) {
  const int row = image.camera.width;
  const float* depths = image.depth.data();
  forInnerPixels(image.camera, 1, [&](int i) HWY_ATTR {
    const Floats own = hn::LoadU(kFloats, depths + i);
    const Floats limit = own * splat(0.8F * RangeImage::kJump / image.camera.fx);
    Floats sum = own;
    Floats count = splat(1);
    for (const int step : {1, row, row + 1, row - 1}) {
      const Floats pair =
          hn::LoadU(kFloats, depths + i - step) + hn::LoadU(kFloats, depths + i + step);
      const auto is_level = hn::Abs(pair - own - own) < limit;
      sum += hn::IfThenElseZero(is_level, pair);
      count += hn::IfThenElseZero(is_level, splat(2));
    }
    hn::StoreU(sum / count, kFloats, smooth + i);
  });
}

// The chord of the sharpest inward turn between the slopes on both sides of a pixel.
void findCreases(const Camera& camera, const float* depths, float* creases) {
  constexpr int kReach = 2;
  constexpr float kDiagonal = std::numbers::sqrt2_v<float>;
  const int row = camera.width;
  forInnerPixels(camera, kReach, [&](int i) HWY_ATTR {
    const Floats own = hn::LoadU(kFloats, depths + i);
    const Floats per_width = splat(camera.fx / kReach) / own;
    Floats least_cosine = splat(1);
    for (const auto& [step, length] :
         {std::pair(1, 1.F), {row, 1.F}, {row + 1, kDiagonal}, {row - 1, kDiagonal}}) {
      const Floats scale = per_width * splat(1 / length);
      const Floats before = (own - hn::LoadU(kFloats, depths + i - kReach * step)) * scale;
      const Floats after = (hn::LoadU(kFloats, depths + i + kReach * step) - own) * scale;
      const Floats cosine =
          hn::MulAdd(before, after, splat(1)) /
          hn::Sqrt(hn::MulAdd(before, before, splat(1)) * hn::MulAdd(after, after, splat(1)));
      least_cosine =
          hn::IfThenElse(hn::And(before > after, cosine < least_cosine), cosine, least_cosine);
    }
    hn::StoreU(hn::Min(hn::Sqrt(splat(2) * (splat(1) - least_cosine)), splat(1)), kFloats,
               creases + i);
  });
}

}  // namespace shapeseek::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace shapeseek {

HWY_EXPORT(smoothDepths);
HWY_EXPORT(findCreases);

RangeImage::RangeImage(DepthImage measured)
    : measured_(std::move(measured)), smooth_(measured_.depth), creases_(smooth_.size()) {
  HWY_DYNAMIC_DISPATCH(smoothDepths)(measured_, smooth_.data());
  HWY_DYNAMIC_DISPATCH(findCreases)(camera(), smooth_.data(), creases_.data());
}

RangeImage RangeImage::halved() const {
  Camera half = camera();
  half.width /= 2;
  half.height /= 2;
  half.fx /= 2;
  half.fy /= 2;
  half.cx = (half.cx - 0.5F) / 2;
  half.cy = (half.cy - 0.5F) / 2;
  std::vector<float> depths(static_cast<std::size_t>(half.width) * half.height);
  for (int v = 0; v < half.height; ++v) {
    const float* top = &measured_.depth[indexOf({0, 2 * v})];
    const float* bottom = top + camera().width;
    for (int u = 0; u < half.width; ++u, top += 2, bottom += 2) {
      const std::array four{top[0], top[1], bottom[0], bottom[1]};
      const float second_nearest =
          std::min(std::max(std::min(four[0], four[1]), std::min(four[2], four[3])),
                   std::min(std::max(four[0], four[1]), std::max(four[2], four[3])));
      const float limit = kJump * pixelWidth(second_nearest);
      float sum = 0;
      float count = 0;
      for (const float depth : four) {
        const bool is_level = std::abs(depth - second_nearest) < limit;
        sum += is_level ? depth : 0;
        count += is_level ? 1 : 0;
      }
      depths[v * half.width + u] = count > 0 ? sum / count : kEmpty;
    }
  }
  return RangeImage({half, std::move(depths), {}});
}

Eigen::Vector3f RangeImage::normal(const Pixel& pixel) const {
  const int i = indexOf(pixel);
  const float own = smooth_[i];
  const float width = pixelWidth(own);
  // Beside a jump or a hole, only the pixel's own side counts.
  const auto slope = [&](int step) {
    const float before = i >= step ? own - smooth_[i - step] : kEmpty;
    const float after = i + step < std::ssize(smooth_) ? smooth_[i + step] - own : kEmpty;
    if (std::abs(before - after) < kJump * width / 2)
      return (before + after) / 2;
    const float gentler = std::abs(before) < std::abs(after) ? before : after;
    return std::isfinite(gentler) ? gentler : 0;
  };
  const Eigen::Vector3f ray = pointAt(pixel, 1);
  const Eigen::Vector2f slopes(slope(1), slope(camera().width));
  return Eigen::Vector3f(slopes.x(), slopes.y(), -width - slopes.dot(ray.head<2>())).normalized();
}

float RangeImage::noiseAt(std::span<const Pixel> pixels) const {
  constexpr std::size_t kMostPixels = 96;
  constexpr float kPerMedian = 0.6F;  // A deviation, from the median of three points' bends.
  std::vector<float> bends;
  for (std::size_t i = 0; i < pixels.size(); i += pixels.size() / kMostPixels + 1) {
    const Pixel& pixel = pixels[i];
    for (const Pixel& step : {Pixel(1, 0), Pixel(0, 1)}) {
      const float bend = depth(pixel - step) + depth(pixel + step) - 2 * depth(pixel);
      if (std::isfinite(bend))
        bends.push_back(std::abs(bend * normal(pixel).z()));
    }
  }
  return kPerMedian * quantile(std::move(bends), 0.5);
}

}  // namespace shapeseek
#endif
