#include "detection/picking.h"

#include <algorithm>
#include <format>
#include <ranges>

namespace shapeseek {
namespace {

bool hidesPartOf(const Sighting& upper, const Sighting& lower) {
  constexpr float kLeastShare = 0.015F;  // Of the lower one's pixels. Fewer are a blurred edge.
  const Window& window = lower.footprint.window;
  if (!intersect(window, upper.footprint.window))
    return false;
  float hidden = 0;
  for (const auto& [i, cell] : std::views::enumerate(lower.footprint.cells)) {
    const Pixel pixel = window.corner + Pixel(i % window.size.x(), i / window.size.x());
    if (cell.sight == Sight::kHidden &&
        upper.footprint.at(pixel, window.level).sight == Sight::kConfirmed)
      ++hidden;
  }
  return hidden > kLeastShare * lower.measures.setting.pixels;
}

bool isWithinReach(const Sighting& one, const Sighting& other) {
  constexpr float kReach = 0.5F;  // In gauges of the smaller.
  const SurfelList& surface = *other.hypothesis.surface;
  const Surfels moved =
      (other.hypothesis.model_from_scan * one.hypothesis.model_from_scan.inverse())
          .apply(one.hypothesis.surface->surfels(), 256);
  const std::vector<std::uint32_t> nearest = surface.nearest(moved, SurfelList::kMostSurfels, 0);
  const float reach = kReach * std::min(one.gauge, other.gauge) + surface.surfels().spacing();
  return std::ranges::any_of(std::views::zip(moved.points, nearest), [&](const auto& pair) {
    return (std::get<0>(pair) - surface.surfels().points[std::get<1>(pair)]).norm() < reach;
  });
}

}  // namespace

DetectionOrder detectionOrderNamed(std::string_view name) {
  if (name != "probability" && name != "pick")
    throw UsageError(std::format("the order is 'probability' or 'pick', not '{}'", name));
  return name == "pick" ? DetectionOrder::kPick : DetectionOrder::kProbability;
}

double shareVisible(const Sighting& sighting) {
  return std::max(1 - sighting.measures.all.hidden - sighting.measures.out_of_frame, 0.F);
}

std::vector<std::vector<std::size_t>> whatLiesOn(const std::vector<ViewedObject>& objects) {
  std::vector<std::vector<std::size_t>> above(objects.size());
  for (std::size_t i = 0; i < objects.size(); ++i) {
    for (std::size_t j = 0; j < objects.size(); ++j) {
      const Sighting& lower = objects[i].best();
      const Sighting& upper = objects[j].best();
      if (i != j && objects[i].view == objects[j].view && hidesPartOf(upper, lower) &&
          (isWithinReach(upper, lower) || isWithinReach(lower, upper)))
        above[i].push_back(j);
    }
  }
  return above;
}

std::vector<std::size_t> orderOf(const std::vector<ViewedObject>& objects, DetectionOrder order) {
  constexpr double kFree = 0.95;  // An object that is so visible has nothing on it, listed or not.
  auto numbers = std::views::iota(0UZ, objects.size()) | std::ranges::to<std::vector>();
  std::ranges::stable_sort(numbers, std::greater(),
                           [&](std::size_t i) { return objects[i].best().probability; });
  if (order == DetectionOrder::kPick) {
    const std::vector<std::vector<std::size_t>> above = whatLiesOn(objects);
    std::ranges::stable_sort(numbers, {}, [&](std::size_t i) {
      const Sighting& best = objects[i].best();
      return std::tuple(above[i].size(), -std::min(shareVisible(best), kFree),
                        best.hypothesis.model_from_scan.inverse().translation.z());
    });
  }
  return numbers;
}

}  // namespace shapeseek
