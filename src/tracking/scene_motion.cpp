#include "tracking/scene_motion.h"

#include "registration/view_alignment.h"

namespace shapeseek {
namespace {

const RangeImage& coarseImageOf(const SceneView& view) {
  constexpr std::size_t kMostPixels = 30'000;
  return *std::ranges::find_if(view.levels, [&](const RangeImage& image) {
    return image.depths().size() < kMostPixels || &image == &view.levels.back();
  });
}

Surfels someSurfelsOf(const RangeImage& image) {
  constexpr std::size_t kTried = 1200;
  Surfels surfels;
  for (const std::size_t i : spreadIndices(image.depths().size(), kTried)) {
    const auto [v, u] = std::div(static_cast<int>(i), image.camera().width);
    if (image.depth({u, v}) != RangeImage::kEmpty) {
      surfels.points.push_back(image.smoothPoint({u, v}));
      surfels.normals.push_back(image.normal({u, v}));
    }
  }
  return surfels;
}

}  // namespace

Alignment sceneMotion(const SceneView& before, const SceneView& after,
                      std::span<const Alignment> guesses) {
  constexpr float kStill = 0.97F;  // A guess that fits so well cannot be bettered.
  constexpr float kClearlyBetter = 1.015F;
  const Surfels surfels = someSurfelsOf(coarseImageOf(before));
  const RangeImage& image = coarseImageOf(after);
  if (surfels.size() == 0)
    return guesses[0];
  const float pixel = image.pixelWidth(surfels.centre().z());
  const auto pair = [&](Surfels moved, float /*width*/) {
    return pairAlongRays(image, std::move(moved));
  };
  const auto fit = [&](const Alignment& motion) {
    return pair(motion.apply(surfels, surfels.size()), 0).agreement(1.5F * pixel);
  };
  Alignment best = guesses[0];
  float to_beat = kClearlyBetter * fit(best);
  for (const Alignment& guess : guesses) {
    if (to_beat > kStill)
      break;
    const Alignment motion =
        icp(surfels, pair, guess,
            {{{400, 4, 12 * pixel}, {400, 4, 4 * pixel}, {surfels.size(), 3, 1.5F * pixel}}});
    if (const float own = fit(motion); own > to_beat)
      std::tie(best, to_beat) = std::pair(motion, own);
  }
  return best;
}

}  // namespace shapeseek
