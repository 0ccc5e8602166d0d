#include "expansion/walk_profiles.h"

#include <shapeseek/common/parallel.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace shapeseek {
namespace {

// A link that only one end has counts this much, so that no model is cut off.
constexpr float kOneWayLink = 0.15F;
// A link's weight is its score to this power, so that a weak link carries little.
constexpr float kLinkPower = 4;
// The entries of a profile, and the steps of the longest walk. More cost time and add little.
constexpr std::size_t kProfileEntries = 40;
constexpr int kWalkSteps = 10;

// alpha D^-1/2 W D^-1/2.
Links walkSteps(const Links& neighbours, float continuation) {
  Links steps(neighbours.size());
  for (std::uint32_t model = 0; model < neighbours.size(); ++model) {
    for (const auto& [other, score] : neighbours[model]) {
      const bool is_mutual = std::any_of(neighbours[other].begin(), neighbours[other].end(),
                                         [&](const Link& back) { return back.model == model; });
      const float weight =
          std::pow(std::max(score, 0.F), kLinkPower) * (is_mutual ? 1 : kOneWayLink);
      if (!(weight > 0) || (is_mutual && other < model))
        continue;
      steps[model].push_back({other, weight});
      steps[other].push_back({model, weight});
    }
  }
  std::vector<float> roots;
  for (const std::vector<Link>& links : steps) {
    float degree = 0;
    for (const Link& link : links)
      degree += link.weight;
    roots.push_back(std::sqrt(degree));
  }
  for (std::size_t model = 0; model < steps.size(); ++model) {
    for (Link& link : steps[model])
      link.weight = link.weight / roots[model] / roots[link.model] * continuation;
  }
  return steps;
}

// A row of I + steps * ends, cut to its largest entries. `sums` is all zeros before and after.
std::vector<Link> walkOn(std::uint32_t model, const std::vector<Link>& steps, const Links& ends,
                         std::vector<float>& sums) {
  std::vector<Link> reached(1 + steps.size() * kProfileEntries + 1);
  std::size_t count = 0;
  const auto add = [&](std::uint32_t end, float weight) {
    reached[count].model = end;
    count += sums[end] == 0 ? 1 : 0;
    sums[end] += weight + std::numeric_limits<float>::min();
  };
  add(model, 1);
  for (const Link& step : steps) {
    for (const Link& end : ends[step.model])
      add(end.model, step.weight * end.weight);
  }
  for (std::size_t i = 0; i < count; ++i)
    reached[i].weight = std::exchange(sums[reached[i].model], 0.F);
  const auto kept = reached.begin() + static_cast<std::ptrdiff_t>(std::min(count, kProfileEntries));
  std::nth_element(reached.begin(), kept, reached.begin() + static_cast<std::ptrdiff_t>(count),
                   [](const Link& a, const Link& b) { return a.weight > b.weight; });
  return {reached.begin(), kept};
}

}  // namespace

Links walkProfiles(const Links& neighbours, float continuation) {
  const Links steps = walkSteps(neighbours, continuation);
  Links ends(steps.size());
  for (int step = 0; step <= kWalkSteps; ++step) {
    Links next(steps.size());
    parallelBlocks(steps.size(), 256 + steps.size() / 64, [&](std::size_t begin, std::size_t end) {
      std::vector<float> sums(steps.size());
      for (std::size_t model = begin; model < end; ++model)
        next[model] = walkOn(model, steps[model], ends, sums);
    });
    ends = std::move(next);
  }
  for (std::vector<Link>& profile : ends) {
    float total = 0;
    for (const Link& end : profile)
      total += end.weight;
    for (Link& end : profile)
      end.weight = std::sqrt(end.weight / total);
  }
  return ends;
}

}  // namespace shapeseek
