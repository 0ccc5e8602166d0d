#pragma once

#include <shapeseek/common/parallel.h>

#include <algorithm>
#include <ranges>

#include "identification/stored_models.h"
#include "registration/rival_poses.h"

namespace shapeseek::train {

inline constexpr std::size_t kHeldOutOneIn = 8;

// In radii. A sensor with systematic errors cannot place a model more closely.
inline constexpr float kBiasedLeeway = 0.12F;

// The hypotheses that the cascade itself came to for one object.
struct Example {
  Matrix inputs;               // A row for each.
  std::vector<bool> is_right;  // None is, if the object is unknown or was not found.
  bool is_held_out = false;    // From fitting, to measure it by.
  float doubt = 1;             // Scales the noise on its inputs. See FitOptions.
};

struct Truth {
  Hypothesis placed;
  float leeway;  // As for isSamePlace().
};

inline bool isRight(const Hypothesis& one, std::span<const Truth> truths,
                    const StoredModels& models) {
  return std::ranges::any_of(truths, [&](const Truth& truth) {
    return truth.placed.model == one.model &&
           isSamePlace(truth.placed, one.model_from_scan, *models.dense(one.model), truth.leeway);
  });
}

// All that `count` calls of `draw(i, random)` give. Each has random numbers of its own, so the
// result does not depend on the threads.
auto collect(std::size_t count, std::uint64_t seed, const auto& draw) {
  std::vector<decltype(draw(0, std::declval<Random&>()))> drawn(count);
  parallelFor(count, [&](std::size_t i) {
    Random random(seed, i);
    withThreads(1, [&] { drawn[i] = draw(i, random); });
  });
  return drawn | std::views::join | std::views::as_rvalue | std::ranges::to<std::vector>();
}

}  // namespace shapeseek::train
