#include "identification/region_proposer.h"

#include <shapeseek/common/parallel.h>
#include <shapeseek/common/statistics.h>

#include <numeric>

namespace shapeseek {
namespace {

constexpr std::size_t kFewestRegionSurfels = 60;  // Fewer fit anything.

}  // namespace

RegionProposer::RegionProposer(const SceneSurface& scene, float largest, float usual_area)
    : scene_(scene),
      largest_(largest),
      usual_size_(std::max(4 * kFewestRegionSurfels,
                           static_cast<std::size_t>(usual_area / (scene.spacing * scene.spacing)))),
      graph_(scene.surfels, 1.9F * scene.spacing),
      concavities_(graph_.concavities(scene.surfels)),
      times_proposed_(scene.surfels.size()) {}

std::vector<Region> RegionProposer::next(const Marks& is_unclaimed, std::size_t count) {
  // Cutting at a gentler bend parts more objects, and breaks more of them up.
  constexpr std::array kBends{std::numeric_limits<float>::infinity(), 0.3F, 0.6F};
  constexpr float kWidestGap = 14;  // In spacings: an occluder and the creases on both its sides.
  std::array<std::vector<Region>, kBends.size()> cuts;
  parallelFor(cuts.size(), [&](std::size_t k) {
    Marks is_open = is_unclaimed;
    for (std::size_t i = 0; i < is_open.size(); ++i)
      is_open[i] &= concavities_[i] < kBends[k] ? 1 : 0;
    cuts[k] = graph_.components(is_open, kFewestRegionSurfels / 4);
    for (Region& joined : joinAcrossGaps(scene_.surfels, cuts[k], kWidestGap * scene_.spacing))
      cuts[k].push_back(std::move(joined));
  });
  std::vector<Region> segments;
  for (std::vector<Region>& cut : cuts)
    std::move(cut.begin(), cut.end(), std::back_inserter(segments));
  std::vector<float> promises;
  promises.reserve(segments.size());
  for (const Region& region : segments)
    promises.push_back(promise(region));

  // Each region that is taken makes those that overlap it less promising.
  std::vector<Region> regions;
  while (regions.size() < count && !segments.empty()) {
    const std::size_t best = largest(promises, 1)[0];
    if (promises[best] <= 0)
      break;
    if (const float now = promise(segments[best]); now < promises[best]) {
      promises[best] = now;
      continue;
    }
    promises[best] = 0;
    if (isNew(segments[best]))
      take(segments[best], regions);
  }
  addPatches(is_unclaimed, count, regions);
  return regions;
}

// Large regions are worth more, unless they are flat, too wide for any model or already searched.
float RegionProposer::promise(const Region& region) const {
  if (region.size() < kFewestRegionSurfels)
    return 0;
  const Surfels surfels = scene_.surfels.subset(region);
  const float width = 3 * surfels.spread();
  if (width > 1.2F * largest_)
    return 0;
  const Eigen::Vector3f facing =
      std::accumulate(surfels.normals.begin(), surfels.normals.end(), Eigen::Vector3f(0, 0, 0));
  const float curved = std::min(1 - facing.norm() / static_cast<float>(region.size()), 0.15F);
  const float filled = std::min(surfels.area / (width * width), 0.25F);
  float fresh = 0;
  for (const std::uint32_t i : region)
    fresh += 1 / static_cast<float>(1 + 2 * times_proposed_[i]);
  const float size = static_cast<float>(region.size());
  return std::sqrt(std::min(size, 2.F * usual_size_)) * fresh / size * (curved + 0.02F) * filled;
}

bool RegionProposer::isNew(const Region& region) const {
  constexpr double kSame = 0.75;  // Of the larger one.
  Region common;
  return std::none_of(proposed_.begin(), proposed_.end(), [&](const Region& old) {
    const auto [fewer, more] = std::minmax({old.size(), region.size()});
    if (static_cast<double>(fewer) < kSame * static_cast<double>(more))
      return false;
    common.clear();
    std::set_intersection(old.begin(), old.end(), region.begin(), region.end(),
                          std::back_inserter(common));
    return static_cast<double>(common.size()) >= kSame * static_cast<double>(more);
  });
}

void RegionProposer::take(Region region, std::vector<Region>& regions) {
  for (const std::uint32_t i : region)
    ++times_proposed_[i];
  proposed_.push_back(region);
  regions.push_back(std::move(region));
}

// Where objects merge without a crease, a patch around a seed still lies mostly on one of them.
void RegionProposer::addPatches(const Marks& is_unclaimed, std::size_t count,
                                std::vector<Region>& regions) {
  constexpr std::size_t kSeeds = 32;
  std::vector<Region> patches;
  for (std::uint32_t seed = 0, tried = 0; seed < is_unclaimed.size() && tried < kSeeds; ++seed) {
    if (regions.size() == count)
      return;
    if (is_unclaimed[seed] == 0)
      continue;
    Region patch = graph_.around(seed, is_unclaimed, usual_size_ / (1 + tried++ % 2));
    if (patch.size() >= kFewestRegionSurfels)
      patches.push_back(std::move(patch));
  }
  while (regions.size() < count && !patches.empty()) {
    std::vector<float> promises;
    promises.reserve(patches.size());
    for (const Region& patch : patches)
      promises.push_back(promise(patch));
    const auto best = patches.begin() + static_cast<std::ptrdiff_t>(largest(promises, 1)[0]);
    if (isNew(*best))
      take(*best, regions);
    patches.erase(best);
  }
}

}  // namespace shapeseek
