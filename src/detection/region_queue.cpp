#include "detection/region_queue.h"

#include <shapeseek/common/parallel.h>
#include <shapeseek/common/statistics.h>
#include <shapeseek/geometry/sampling.h>

#include <algorithm>
#include <map>
#include <ranges>

namespace shapeseek {
namespace {

constexpr std::size_t kSample = 48;  // Of a region's pixels.

float areaOf(const SceneRegion& region) {
  return static_cast<float>(region.pixels.size() << 2 * region.level);
}

std::vector<float> promisesOf(const SceneView& scene, const std::vector<SceneRegion>& regions,
                              const Network& network) {
  std::vector<float> promises(regions.size());
  parallelBlocks(regions.size(), 64, [&](std::size_t begin, std::size_t end) {
    Matrix inputs;
    for (std::size_t i = begin; i < end; ++i)
      inputs.append(inputsOf(scene, regions[i]));
    std::ranges::copy(network.logOdds(inputs), &promises[begin]);
  });
  return promises;
}

// Returns the share that is left.
float dropClaimed(SceneRegion& region, std::span<const Sighting* const> objects) {
  const auto before = static_cast<float>(region.pixels.size());
  const std::vector<Pixel> some = select(region.pixels, spreadIndices(region.pixels.size(), 16));
  for (const Sighting* object : objects) {
    const auto is_claimed = [&](const Pixel& pixel) {
      return object->footprint.at(pixel, region.level).sight == Sight::kConfirmed;
    };
    if (std::ranges::any_of(some, is_claimed))
      std::erase_if(region.pixels, is_claimed);
  }
  return static_cast<float>(region.pixels.size()) / before;
}

}  // namespace

RegionQueue::RegionQueue(const SceneView& scene, std::vector<SceneRegion> regions,
                         const Network& network, std::size_t first)
    : first_(first),
      row_(scene.levels[0].camera().width / 2 + 1),
      visits_(static_cast<std::size_t>(row_) * (scene.levels[0].camera().height / 2 + 1)) {
  // In log odds. Less finds more, in more time.
  constexpr float kLeastPromise = -3.2F;
  constexpr float kPromising = -0.9F;
  const std::vector<float> promises = promisesOf(scene, regions, network);
  for (const std::size_t i : largest(promises, promises.size())) {
    if (promises[i] > kLeastPromise)
      waiting_.emplace_back(std::move(regions[i])).is_promising = promises[i] > kPromising;
  }
}

std::vector<SceneRegion> RegionQueue::next(std::span<const Sighting* const> objects,
                                           std::size_t count) {
  constexpr float kLeastLeft = 0.4F;
  constexpr std::size_t kFewestPixels = 50;
  const std::size_t first_of_round = areas_.size();
  std::vector<SceneRegion> regions;
  for (auto region = waiting_.begin(); region != waiting_.end() && regions.size() < count;) {
    const bool is_left =
        dropClaimed(*region, objects) > kLeastLeft && region->pixels.size() >= kFewestPixels;
    const Turn turn = is_left ? turnOf(*region, first_of_round) : Turn::kNever;
    if (turn == Turn::kNow) {
      region->is_promising |= areas_.size() <= first_;
      visit(regions.emplace_back(std::move(*region)));
    }
    region = turn == Turn::kLater ? std::next(region) : waiting_.erase(region);
  }
  return regions;
}

RegionQueue::Visits& RegionQueue::visitsAt(const Pixel& pixel, std::size_t level) {
  const auto halved = [&](int at) { return ((2 * at + 1) << level) >> 2; };
  return visits_[halved(pixel.y()) * row_ + halved(pixel.x())];
}

RegionQueue::Turn RegionQueue::turnOf(const SceneRegion& region, std::size_t first_of_round) {
  constexpr float kSame = 0.7F;  // Of the larger one's area.
  constexpr float kMostSpent = 0.6F;
  constexpr float kMostShared = 0.2F;
  const std::vector<std::size_t> sample = spreadIndices(region.pixels.size(), kSample);
  const float each = 1 / static_cast<float>(sample.size());
  std::map<std::size_t, float> shares;
  float spent = 0;
  for (const std::size_t i : sample) {
    const Visits& visits = visitsAt(region.pixels[i], region.level);
    spent += visits.back() != 0 ? each : 0;
    for (const std::uint32_t other : visits)
      shares[other] += each;
  }
  shares.erase(0);
  const float area = areaOf(region);
  if (spent > kMostSpent || std::ranges::any_of(shares, [&](const auto& other) {
        return other.second * area > kSame * std::max(area, areas_[other.first]);
      }))
    return Turn::kNever;
  // What this round finds may spare it.
  return std::ranges::any_of(shares,
                             [&](const auto& other) {
                               return other.first >= first_of_round &&
                                      other.second * area >
                                          kMostShared * std::min(area, areas_[other.first]);
                             })
             ? Turn::kLater
             : Turn::kNow;
}

void RegionQueue::visit(const SceneRegion& region) {
  const auto number = static_cast<std::uint32_t>(areas_.size());
  areas_.push_back(areaOf(region));
  const std::size_t level = std::min(region.level, 1UZ);
  const int side = 1 << (region.level - level);
  for (const Pixel& pixel : region.pixels) {
    for (int i = 0; i < side * side; ++i) {
      Visits& visits = visitsAt(side * pixel + Pixel(i % side, i / side), level);
      if (auto* free = std::ranges::find_if(visits, [&](auto v) { return v == 0 || v == number; });
          free != visits.end())
        *free = number;
    }
  }
}

}  // namespace shapeseek
