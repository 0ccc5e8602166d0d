#include "expansion/walk_profiles.h"

#include <shapeseek/common/parallel.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace shapeseek {
namespace {

// A link that only one end has counts this much, so that no model is cut off.
constexpr float kOneWayLink = 0.15F;
// A link's weight is its score to this power, so that a weak link carries little.
constexpr float kLinkPower = 4;
// The steps of the longest walk. More cost time and add little.
constexpr int kWalkSteps = 10;
// Up to this many models, all walks take about as long as describing a few models.
constexpr std::size_t kAlwaysWalkedAnew = 2048;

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

// The walks of an earlier state of the gallery, at today's positions.
Links moved(const Links& last, const std::vector<std::uint32_t>& moved_to, std::size_t models) {
  Links ends(models);
  for (std::size_t old = 0; old < last.size(); ++old) {
    if (moved_to[old] == NeighbourGraph::kRemoved)
      continue;
    ends[moved_to[old]].reserve(last[old].size());
    for (const auto& [end, weight] : last[old]) {
      if (moved_to[end] != NeighbourGraph::kRemoved)
        ends[moved_to[old]].push_back({moved_to[end], weight});
    }
  }
  return ends;
}

// The models whose walks a change of these models' links alters noticeably: their neighbours, and
// where the walks from those end.
Ranking around(const Ranking& relinked, const Links& steps, const Links& ends) {
  std::vector<bool> is_near(steps.size());
  for (const std::size_t model : relinked) {
    is_near[model] = true;
    for (const Link& step : steps[model]) {
      is_near[step.model] = true;
      for (const Link& end : ends[step.model])
        is_near[end.model] = true;
    }
  }
  Ranking near;
  for (std::size_t model = 0; model < steps.size(); ++model) {
    if (is_near[model])
      near.push_back(model);
  }
  return near;
}

}  // namespace

Links walkEnds(const NeighbourGraph& graph, float continuation, const Links& last) {
  const Links steps = walkSteps(graph.links(), continuation);
  Links ends(steps.size());
  Ranking active(steps.size());
  std::iota(active.begin(), active.end(), 0);
  if (!last.empty() && steps.size() > kAlwaysWalkedAnew) {
    ends = moved(last, graph.movedTo(), steps.size());
    active = around(graph.relinked(), steps, ends);
  }
  for (int step = 0; step <= kWalkSteps; ++step) {
    Links next(active.size());
    parallelBlocks(active.size(), 256 + steps.size() / 64, [&](std::size_t begin, std::size_t end) {
      std::vector<float> sums(steps.size());
      for (std::size_t i = begin; i < end; ++i)
        next[i] = walkOn(active[i], steps[active[i]], ends, sums);
    });
    for (std::size_t i = 0; i < active.size(); ++i)
      ends[active[i]] = std::move(next[i]);
  }
  return ends;
}

Links toProfiles(Links ends) {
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
