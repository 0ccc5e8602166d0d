#include "features/gradient_patches.h"

#include <algorithm>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "features/gradient_patches.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace shapeseek::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr int kDirections = 8;
constexpr hn::CappedTag<float, kDirections> kDirectionTag;
constexpr int kDirectionLanes = hn::MaxLanes(kDirectionTag);
using DirectionBins = std::array<float, kDirections>;

// An image whose pixels are histograms of gradient directions. It shares its centre with the view,
// and has an empty border.
struct DirectionImage {
  int side;
  float scale;  // Its pixels for each of the view's.
  std::vector<float> bins = std::vector<float>(std::size_t{kDirections} * side * side);

  float* at(int x, int y) { return &bins[std::size_t{kDirections} * (y * side + x)]; }

  // Interpolates at (x, y) view pixels from the centre.
  HWY_INLINE void sample(float x, float y, float* out) const {
    const auto last = static_cast<float>(side - 1);
    x = std::min(std::max(x * scale + last / 2, 0.F), last - 0.001F);
    y = std::min(std::max(y * scale + last / 2, 0.F), last - 0.001F);
    const int column = static_cast<int>(x);
    const int row = static_cast<int>(y);
    const auto right = hn::Set(kDirectionTag, x - static_cast<float>(column));
    const auto down = hn::Set(kDirectionTag, y - static_cast<float>(row));
    const auto along = [&](int first) HWY_ATTR {
      const auto left = hn::LoadU(kDirectionTag, &bins[first]);
      return hn::MulAdd(hn::LoadU(kDirectionTag, &bins[first + kDirections]) - left, right, left);
    };
    for (int k = 0; k < kDirections; k += kDirectionLanes) {
      const auto upper = along(kDirections * (row * side + column) + k);
      const auto lower = along(kDirections * ((row + 1) * side + column) + k);
      hn::StoreU(hn::MulAdd(lower - upper, down, upper), kDirectionTag, out + k);
    }
  }
};

// Sobel's gradients, pooled over 2 x 2 pixels.
DirectionImage poolDirections(const float* HWY_RESTRICT heights) {
  constexpr int kSide = HeightView::kSide;
  constexpr int kPixels = kSide * kSide;
  constexpr int kBorder = 4;
  // Steps saturate at about this slope, so that the outline does not drown the relief.
  constexpr float kSteepSlope = 2.5F;
  // A gradient counts towards the directions whose cosine with it exceeds this.
  constexpr float kLeastCosine = 0.6F;
  constexpr float kHalfRoot = M_SQRT1_2;
  static constexpr float kCosines[kDirections + 2] = {0, -kHalfRoot, -1, -kHalfRoot, 0, kHalfRoot,
                                                      1, kHalfRoot,  0,  -kHalfRoot};

  std::vector<float> steps(std::size_t{2} * kPixels);
  float* HWY_RESTRICT dx = steps.data();
  float* HWY_RESTRICT dy = dx + kPixels;
  for (int i = kSide; i < kPixels - kSide; ++i) {
    const float across = heights[i + 1] - heights[i];
    const float down = heights[i + kSide] - heights[i];
    dx[i] = across / (std::abs(across) + kSteepSlope);
    dy[i] = down / (std::abs(down) + kSteepSlope);
  }
  DirectionImage image{kSide / 2 + 2 * kBorder, 0.5F};
  for (int y = 2; y < kSide - 2; ++y) {
    float gx[kSide];
    float gy[kSide];
    float floor[kSide];
    for (int x = 0; x < kSide; ++x) {
      const float* h = dx + y * kSide + x;
      const float* v = dy + y * kSide + x;
      gx[x] = 2 * (h[0] + h[-1]) + h[-kSide] + h[-kSide - 1] + h[kSide] + h[kSide - 1];
      gy[x] = 2 * (v[0] + v[-kSide]) + v[-1] + v[-kSide - 1] + v[1] + v[1 - kSide];
      floor[x] = kLeastCosine * std::sqrt(gx[x] * gx[x] + gy[x] * gy[x]);
    }
    for (int k = 0; k < kDirections; k += kDirectionLanes) {
      // Direction k is at k * 45 degrees.
      const auto cosines = hn::Neg(hn::LoadU(kDirectionTag, kCosines + 2 + k));
      const auto sines = hn::Neg(hn::LoadU(kDirectionTag, kCosines + k));
      const auto share = [&](int x) HWY_ATTR {
        return hn::ZeroIfNegative(hn::MulAdd(
            cosines, hn::Set(kDirectionTag, gx[x]),
            hn::MulSub(sines, hn::Set(kDirectionTag, gy[x]), hn::Set(kDirectionTag, floor[x]))));
      };
      float* bins = image.at(kBorder + 1, kBorder + y / 2) + k;
      for (int x = 2; x < kSide - 2; x += 2, bins += kDirections)
        hn::StoreU(hn::LoadU(kDirectionTag, bins) + share(x) + share(x + 1), kDirectionTag, bins);
    }
  }
  return image;
}

// Convolves with (w, 1 - 2 w, w) along both axes.
DirectionImage blurDirections(const DirectionImage& image, float w) {
  DirectionImage blurred{image.side, image.scale};
  const int stride = kDirections * image.side;
  std::vector<float> line(stride);
  for (int y = 1; y < image.side - 1; ++y) {
    const float* HWY_RESTRICT in = &image.bins[static_cast<std::size_t>(y) * stride];
    float* HWY_RESTRICT mid = line.data();
    float* HWY_RESTRICT out = blurred.at(0, y);
    for (int i = 0; i < stride; ++i)
      mid[i] = (1 - 2 * w) * in[i] + w * (in[i - stride] + in[i + stride]);
    for (int i = kDirections; i < stride - kDirections; ++i)
      out[i] = (1 - 2 * w) * mid[i] + w * (mid[i - kDirections] + mid[i + kDirections]);
  }
  return blurred;
}

DirectionImage halveDirections(DirectionImage image) {
  constexpr int kBorder = 2;
  DirectionImage half{image.side / 2 + 2 * kBorder, image.scale / 2};
  for (int y = 0; y < image.side; y += 2) {
    for (int x = 0; x < image.side; x += 2) {
      const float* HWY_RESTRICT upper = image.at(x, y);
      const float* HWY_RESTRICT lower = image.at(x, y + 1);
      float* HWY_RESTRICT out = half.at(kBorder + x / 2, kBorder + y / 2);
      for (int k = 0; k < kDirections; ++k)
        out[k] = (upper[k] + upper[k + kDirections] + lower[k] + lower[k + kDirections]) / 4;
    }
  }
  return half;
}

// The histogram's peak, in bins from 0 to kDirections, by a parabola through three of them.
HWY_INLINE float peakDirection(const DirectionBins& bins) {
  int peak = 0;
  float height = bins[0];
  for (int k = 1; k < kDirections; ++k) {
    peak = bins[k] > height ? k : peak;
    height = std::max(height, bins[k]);
  }
  const float before = bins[(peak + kDirections - 1) % kDirections];
  const float after = bins[(peak + 1) % kDirections];
  const float direction =
      static_cast<float>(peak) + (after - before) / (2 * (2 * height - before - after) + 1e-6F);
  return direction < 0 ? direction + kDirections : direction;
}

HWY_INLINE void describePatch(const DirectionImage& image, float x, float y, float direction,
                              float cell, float* descriptor) {
  // Keeps a patch without gradients near zero.
  constexpr float kFaintGradient = 0.01F;
  const float along_x = cell * std::cos(direction * float{M_PI_4});
  const float along_y = cell * std::sin(direction * float{M_PI_4});
  float cells[3][3][kDirections];
  float row_sums[3] = {};
  for (int row = 0; row < 3; ++row) {
    auto sum = hn::Zero(kDirectionTag);
    for (int column = 0; column < 3; ++column) {
      const auto u = static_cast<float>(column - 1);
      const auto v = static_cast<float>(row - 1);
      image.sample(x + u * along_x - v * along_y, y + u * along_y + v * along_x,
                   cells[row][column]);
      for (int k = 0; k < kDirections; k += kDirectionLanes)
        sum += hn::LoadU(kDirectionTag, cells[row][column] + k);
    }
    row_sums[row] = hn::GetLane(hn::SumOfLanes(kDirectionTag, sum));
  }

  // Turning, mirroring and scaling the bins is one 8 x 8 matrix: a tent around each bin's new
  // place.
  const bool mirrored = row_sums[2] < row_sums[0];
  const auto scale =
      hn::Set(kDirectionTag, 1 / (row_sums[0] + row_sums[1] + row_sums[2] + kFaintGradient));
  for (int k = 0; k < kDirections; k += kDirectionLanes) {
    static constexpr float kBins[kDirections] = {0, 1, 2, 3, 4, 5, 6, 7};
    const auto sources =
        hn::MulAdd(hn::LoadU(kDirectionTag, kBins + k), hn::Set(kDirectionTag, mirrored ? -1 : 1),
                   hn::Set(kDirectionTag, direction));
    hn::Vec<decltype(kDirectionTag)> weights[kDirections];
    for (int bin = 0; bin < kDirections; ++bin) {
      const auto turns = (sources - hn::Set(kDirectionTag, kBins[bin])) *
                         hn::Set(kDirectionTag, 1.F / kDirections);
      weights[bin] = scale * hn::ZeroIfNegative(hn::NegMulAdd(hn::Abs(turns - hn::Round(turns)),
                                                              hn::Set(kDirectionTag, kDirections),
                                                              hn::Set(kDirectionTag, 1)));
    }
    for (int i = 0; i < 9; ++i) {
      const float* bins = cells[mirrored ? 2 - i / 3 : i / 3][i % 3];
      auto turned = hn::Zero(kDirectionTag);
      for (int bin = 0; bin < kDirections; ++bin)
        turned = hn::MulAdd(weights[bin], hn::Set(kDirectionTag, bins[bin]), turned);
      hn::StoreU(hn::Sqrt(hn::ZeroIfNegative(turned)), kDirectionTag,
                 descriptor + std::ptrdiff_t{kDirections} * i + k);
    }
  }
}

void describeViewPatches(const HeightView& view, const std::vector<int>& pixels,
                         float* descriptors) {
  // The side of the smallest patch's cells, in pixels.
  constexpr float kSmallestCell = 4.5F;
  // Each level is blurred sqrt(2) times as far as the last. A patch takes its cells from its own
  // level and its direction from the next.
  std::vector<DirectionImage> levels;
  levels.push_back(blurDirections(poolDirections(view.heights.data()), 0.25F));
  while (levels.size() <= kPatchSizes) {
    levels.push_back(blurDirections(levels.back(), 0.29F));
    levels.push_back(halveDirections(blurDirections(levels.back(), 1.F / 3)));
  }
  const std::size_t per_size = pixels.size() / kPatchSizes;
  std::vector<std::array<float, 3>> frames(per_size);
  for (std::size_t size = 0; size < kPatchSizes; ++size) {
    // Directions first: the processor then overlaps their long chains of dependent steps.
    for (std::size_t i = 0; i < per_size; ++i) {
      constexpr float kCentre = (HeightView::kSide - 1) / 2.F;
      const auto [row, column] = std::div(pixels[size * per_size + i], HeightView::kSide);
      const float x = static_cast<float>(column) - kCentre;
      const float y = static_cast<float>(row) - kCentre;
      DirectionBins around;
      levels[size + 1].sample(x, y, around.data());
      frames[i] = {x, y, peakDirection(around)};
    }
    const float cell = kSmallestCell * std::exp2(static_cast<float>(size) / 2);
    for (const auto& [x, y, direction] : frames) {
      describePatch(levels[size], x, y, direction, cell, descriptors);
      descriptors += kPatchLength;
    }
  }
}

}  // namespace shapeseek::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace shapeseek {

HWY_EXPORT(describeViewPatches);

void describePatches(const HeightView& view, const std::vector<int>& pixels, float* descriptors) {
  HWY_DYNAMIC_DISPATCH(describeViewPatches)(view, pixels, descriptors);
}

}  // namespace shapeseek
#endif
