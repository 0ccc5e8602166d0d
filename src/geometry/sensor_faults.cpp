#include <shapeseek/common/statistics.h>
#include <shapeseek/geometry/sensor_faults.h>

#include <algorithm>
#include <numbers>

#include "geometry/smooth_noise.h"

namespace shapeseek {
namespace {

constexpr float kNoDepth = DepthImage::kEmpty;
// Neighbouring pixels whose surface would be steeper than this many pixel widths are a depth step.
constexpr float kStepSlope = 8;

// Gives each measured pixel the depth `change(u, v, depth)`. `change` sees the image as it was.
void changeDepths(DepthImage& image, const auto& change) {
  std::vector<float> changed = image.depth;
  for (int v = 0, i = 0; v < image.camera.height; ++v) {
    for (int u = 0; u < image.camera.width; ++u, ++i) {
      if (changed[i] < kNoDepth)
        changed[i] = change(u, v, changed[i]);
    }
  }
  image.depth = std::move(changed);
}

float medianDepth(const DepthImage& image) {
  std::vector<float> depths = image.depth;
  std::erase(depths, kNoDepth);
  return quantile(std::move(depths), 0.5);
}

// The projector is to the right. Going left, a pixel is lit if the projector sees it further left
// than all before it.
void castShadows(DepthImage& image, float angle) {
  const float parallax = image.camera.fx * angle * medianDepth(image);
  for (int v = 0; v < image.camera.height; ++v) {
    float leftmost = kNoDepth;
    for (int u = image.camera.width; u-- > 0;) {
      float& depth = image.depth[v * image.camera.width + u];
      if (depth == kNoDepth)
        continue;
      const float column = static_cast<float>(u) - parallax / depth;
      leftmost = std::min(leftmost, column);
      if (column > leftmost + 0.5F)
        depth = kNoDepth;
    }
  }
}

// The depths on the two sides of a depth step, and one that parts them.
struct Step {
  float near, far, border;
};

// Calls `change(depth, step)` for the pixels within `reach_at(u, v)` of each step's near side.
void changeAroundSteps(DepthImage& image, const auto& reach_at, const auto& change) {
  std::vector<float> moved = image.depth;
  for (int v = 0, i = 0; v < image.camera.height; ++v) {
    for (int u = 0; u < image.camera.width; ++u, ++i) {
      const Step step{image.depth[i],
                      std::max({image.at(u - 1, v), image.at(u + 1, v), image.at(u, v - 1),
                                image.at(u, v + 1)}),
                      image.depth[i] * (1 + kStepSlope / image.camera.fx)};
      if (step.far <= step.border)
        continue;
      const float reach = reach_at(u, v);
      const int most = static_cast<int>(reach);
      for (int row = std::max(v - most, 0); row <= v + most && row < image.camera.height; ++row) {
        for (int at = std::max(u - most, 0); at <= u + most && at < image.camera.width; ++at) {
          if (std::hypot(static_cast<float>(at - u), static_cast<float>(row - v)) <= reach)
            change(moved[row * image.camera.width + at], step);
        }
      }
    }
  }
  image.depth = std::move(moved);
}

// A matching window that straddles a depth step reports the side with more contrast. So the
// background takes a piece of the outline here and there, and thin parts altogether.
void overrunEdges(DepthImage& image, float pixels, Random& random) {
  constexpr float kStretch = 15;  // In pixels.
  const SmoothNoise contrast(image.camera, kStretch, random);
  changeAroundSteps(
      image, [&](int u, int v) { return pixels * (1 + contrast.at(u, v)) - 1; },
      [](float& depth, const Step& step) { depth = depth < step.border ? step.far : depth; });
}

// Or it reports the nearer side, or nothing.
void moveEdges(DepthImage& image, float pixels) {
  changeAroundSteps(
      image, [&](int, int) { return pixels > 0 ? pixels : -pixels - 0.5F; },
      [&](float& depth, const Step& step) {
        if (pixels > 0 && depth > step.border)
          depth = step.near;
        else if (pixels < 0 && depth < step.border)
          depth = kNoDepth;
      });
}

void jitter(DepthImage& image, float pixels, Random& random) {
  constexpr float kGrain = 4;  // In pixels.
  const SmoothNoise across(image.camera, kGrain, random);
  const SmoothNoise down(image.camera, kGrain, random);
  changeDepths(image, [&](int u, int v, float) {
    return image.at(u + static_cast<int>(std::lround(pixels * across.at(u, v))),
                    v + static_cast<int>(std::lround(pixels * down.at(u, v))));
  });
}

// A bilateral filter, along rows and then along columns.
void blurDepths(DepthImage& image, float pixels, float step) {
  const int reach = static_cast<int>(std::ceil(2 * pixels));
  std::vector<float> window;
  for (int k = -reach; k <= reach; ++k)
    window.push_back(std::exp(-0.5F * static_cast<float>(k * k) / (pixels * pixels)));
  for (const int across : {1, 0}) {
    changeDepths(image, [&](int u, int v, float depth) {
      float sum = 0;
      float weights = 0;
      for (int k = -reach; k <= reach; ++k) {
        const float rise = (image.at(u + k * across, v + k * (1 - across)) - depth) / step;
        if (std::abs(rise) < 2) {
          const float weight = window[k + reach] * (4 - rise * rise);
          sum += weight * rise;
          weights += weight;
        }
      }
      return depth + step * sum / weights;
    });
  }
}

// Light that has bounced between the walls of a hollow has gone farther.
void bendCorners(DepthImage& image, float share) {
  constexpr float kReach = 6;  // In pixels.
  DepthImage around = image;
  blurDepths(around, kReach, 4 * kReach * medianDepth(image) / image.camera.fx);
  changeDepths(image, [&](int u, int v, float depth) {
    return depth + share * std::max(depth - around.at(u, v), 0.F);
  });
}

// What depends on a pixel's slope and on the depth step beside it, and the noise.
void measureEachPixel(DepthImage& image, const SensorFaults& faults, Random& random) {
  const SmoothNoise noise(image.camera, faults.correlation, random);
  const float steepest = 1 / std::tan(std::max(faults.grazing_angle, 1e-6F));
  changeDepths(image, [&](int u, int v, float depth) {
    const float pixel = depth / image.camera.fx;
    float squared_slope = 0;
    float step = 0;
    for (const auto& [du, dv] : {std::pair(1, 0), std::pair(0, 1)}) {
      const float before = image.at(u - du, v - dv) - depth;
      const float after = image.at(u + du, v + dv) - depth;
      const float gentler = std::min(std::abs(before), std::abs(after));
      squared_slope += std::isfinite(gentler) ? gentler * gentler / (pixel * pixel) : 0;
      for (const float rise : {before, after})
        step = std::isfinite(rise) ? std::max(step, rise) : step;
    }
    if (step > kStepSlope * pixel && random.uniform() < faults.flying_share)
      depth += step * random.uniform();
    depth += faults.noise * noise.at(u, v);
    depth += faults.slant_bias * (1 - 1 / std::sqrt(1 + squared_slope));
    return squared_slope > steepest * steepest ? kNoDepth : depth;
  });
}

// Gives `share` of the image, in blots of the given width, the depth `change(u, v, depth)`.
void changeBlots(DepthImage& image, float share, float width, Random& random, const auto& change) {
  const SmoothNoise field(image.camera, width, random);
  const float level = std::log(share / (1 - share)) / 1.7F;  // Near the normal quantile.
  changeDepths(image, [&](int u, int v, float depth) {
    return field.at(u, v) < level ? change(u, v, depth) : depth;
  });
}

void hideBehindEdge(DepthImage& image, float share, Random& random) {
  const float turn = random.uniform(0, 2 * std::numbers::pi);
  const auto along = [&](int u, int v) {
    return std::cos(turn) * static_cast<float>(u) + std::sin(turn) * static_cast<float>(v);
  };
  std::vector<float> places;
  changeDepths(image, [&](int u, int v, float depth) {
    places.push_back(along(u, v));
    return depth;
  });
  const float edge = quantile(places, share);
  changeDepths(image,
               [&](int u, int v, float depth) { return along(u, v) < edge ? kNoDepth : depth; });
}

void addOpticalFaults(DepthImage& image, const SensorFaults& faults, Random& random) {
  if (faults.overrun > 0)
    overrunEdges(image, faults.overrun, random);
  if (faults.shadow_angle > 0)
    castShadows(image, faults.shadow_angle);
  if (faults.swelling != 0)
    moveEdges(image, faults.swelling);
  if (faults.raggedness > 0)
    jitter(image, faults.raggedness, random);
  if (faults.multipath > 0)
    bendCorners(image, faults.multipath);
  if (faults.blur > 0 && faults.blurred_step > 0)
    blurDepths(image, faults.blur, faults.blurred_step);
}

void addSystematicFaults(DepthImage& image, const SensorFaults& faults, Random& random) {
  if (faults.bias > 0 || faults.relief_error != 0) {
    const SmoothNoise bias(image.camera, faults.bias_width, random);
    const float middle = medianDepth(image);
    changeDepths(image, [&](int u, int v, float depth) {
      return depth + faults.bias * bias.at(u, v) + faults.relief_error * (depth - middle);
    });
  }
  if (const float step = faults.depth_step; step > 0)
    changeDepths(image, [&](int, int, float depth) { return step * std::round(depth / step); });
  image.camera.fx *= 1 + faults.focal_error;
  image.camera.fy *= 1 + faults.focal_error;
}

void loseReturns(DepthImage& image, const SensorFaults& faults, Random& random) {
  if (faults.spike_share > 0) {
    constexpr float kSpikeWidth = 5;    // In pixels.
    constexpr float kSpikeHeight = 12;  // The same.
    const SmoothNoise height(image.camera, 4 * kSpikeWidth, random);
    changeBlots(image, faults.spike_share, kSpikeWidth, random, [&](int u, int v, float depth) {
      return depth * (1 + kSpikeHeight * height.at(u, v) / image.camera.fx);
    });
  }
  if (faults.hole_share > 0) {
    changeBlots(image, faults.hole_share, faults.hole_width, random,
                [](int, int, float) { return kNoDepth; });
  }
  if (const int step = faults.ring_step; step > 1)
    changeDepths(image, [&](int, int v, float depth) { return v % step == 0 ? depth : kNoDepth; });
  if (faults.hidden_share > 0)
    hideBehindEdge(image, faults.hidden_share, random);
}

}  // namespace

void addFaults(DepthImage& image, const SensorFaults& faults, Random& random) {
  addOpticalFaults(image, faults, random);
  measureEachPixel(image, faults, random);
  addSystematicFaults(image, faults, random);
  loseReturns(image, faults, random);
}

}  // namespace shapeseek
