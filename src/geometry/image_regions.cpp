#include "geometry/image_regions.h"

#include <algorithm>
#include <queue>
#include <ranges>

namespace shapeseek {
namespace {

constexpr int kSmallestRegion = 70;   // Fewer fit anything.
constexpr int kLargestRegion = 9000;  // A coarser image shows the same region at less cost.
constexpr int kNone = -1;

bool isJump(const RangeImage& image, float depth, float other) {
  return std::abs(depth - other) > 0.6F * RangeImage::kJump * image.pixelWidth(depth);
}

// The watershed of the creases. A slight pull towards a grid's nodes parts what is level.
struct Cells {
  explicit Cells(const RangeImage& image);

  std::vector<int> of_pixel;
  int count = 0;
};

Cells::Cells(const RangeImage& image) {
  constexpr int kPeriod = 8;
  constexpr float kPull = 0.012F;
  constexpr float kLevel = 0.1F;
  const int width = image.camera().width;
  const int height = image.camera().height;
  std::vector<float> heights(static_cast<std::size_t>(width) * height, RangeImage::kEmpty);
  for (int v = 1; v + 1 < height; ++v) {
    for (int u = 1; u + 1 < width; ++u) {
      const int from_node =
          std::abs(u % kPeriod - kPeriod / 2) + std::abs(v % kPeriod - kPeriod / 2);
      if (image.depth({u, v}) != RangeImage::kEmpty)
        heights[v * width + u] =
            std::max(image.crease({u, v}), kLevel) + kPull * static_cast<float>(from_node);
    }
  }
  const std::span<const float> depths = image.depths();
  std::vector<int> below(heights.size(), kNone);
  of_pixel.assign(heights.size(), kNone);
  for (int i = 0; i < std::ssize(heights); ++i) {
    if (heights[i] == RangeImage::kEmpty)
      continue;
    int lowest = i;
    for (const int j : {i - 1, i + 1, i - width, i + width, i - width - 1, i - width + 1,
                        i + width - 1, i + width + 1})
      lowest = heights[j] < heights[lowest] && !isJump(image, depths[i], depths[j]) ? j : lowest;
    below[i] = lowest;
    if (lowest == i)
      of_pixel[i] = count++;
  }
  for (int i = 0; i < std::ssize(heights); ++i) {
    if (below[i] == kNone)
      continue;
    int known = i;
    while (of_pixel[known] == kNone)
      known = below[known];
    of_pixel[i] = of_pixel[known];
  }
}

struct Border {
  int neighbour;
  float sum = 0;  // Of the creases along it.
  float length = 0;

  // A short border says little, and does not count as weak.
  float strength() const { return (sum + 0.6F) / (length + 1); }
};

class RegionTree {
 public:
  explicit RegionTree(const RangeImage& image);

  std::vector<ImageRegion> distinctRegions();

 private:
  // Merged cells. Their pixels form a chain, of which each earlier cluster's are a run.
  struct Cluster {
    std::vector<Border> borders;
    int first = kNone;
    int last = kNone;
    int size = 0;
    int size_at_birth = 0;
    float birth = 0;  // The strength at which it came to about its present size.
    int parent = kNone;
  };

  struct Merger {
    float strength;
    int one, other;

    bool operator<(const Merger& that) const {
      return std::tie(that.strength, that.one, that.other) < std::tie(strength, one, other);
    }
  };

  void link(int one, int other, float strength);
  int rootOf(int cluster);
  void gatherBorders(int cluster);
  void offerWeakestBorder(int cluster);
  void merge(int larger, int smaller, float strength);
  void keep(const Cluster& cluster, float death);

  int width_;
  std::vector<int> next_pixel_;
  std::vector<Cluster> clusters_;
  std::vector<int> slots_;  // For gatherBorders().
  std::priority_queue<Merger> mergers_;
  std::vector<ImageRegion> regions_;
};

RegionTree::RegionTree(const RangeImage& image) : width_(image.camera().width) {
  const Cells cells(image);
  const std::span<const float> depths = image.depths();
  const std::span<const float> creases = image.creases();
  next_pixel_.assign(cells.of_pixel.size(), kNone);
  clusters_.resize(cells.count);
  slots_.assign(cells.count, kNone);
  for (int i = 0; i < std::ssize(cells.of_pixel); ++i) {
    const int cell = cells.of_pixel[i];
    if (cell == kNone)
      continue;
    Cluster& cluster = clusters_[cell];
    (cluster.size == 0 ? cluster.first : next_pixel_[cluster.last]) = i;
    cluster.last = i;
    cluster.size_at_birth = ++cluster.size;
    for (const int j : {i + 1, i + width_}) {
      if (const int other = cells.of_pixel[j]; other != cell && other != kNone) {
        const float strength =
            isJump(image, depths[i], depths[j]) ? 1 : std::max(creases[i], creases[j]);
        link(cell, other, strength);
        link(other, cell, strength);
      }
    }
  }
}

void RegionTree::link(int one, int other, float strength) {
  std::vector<Border>& borders = clusters_[one].borders;
  borders.reserve(8);
  const auto known = std::ranges::find(borders, other, &Border::neighbour);
  Border& border = known != borders.end() ? *known : borders.emplace_back(other);
  border.sum += strength;
  ++border.length;
}

int RegionTree::rootOf(int cluster) {
  int root = cluster;
  while (clusters_[root].parent != kNone)
    root = clusters_[root].parent;
  while (cluster != root)
    cluster = std::exchange(clusters_[cluster].parent, root);
  return root;
}

// Leaves one border for each present neighbour.
void RegionTree::gatherBorders(int cluster) {
  std::vector<Border>& borders = clusters_[cluster].borders;
  int kept = 0;
  for (Border border : borders) {
    border.neighbour = rootOf(border.neighbour);
    if (border.neighbour == cluster)
      continue;
    if (int& slot = slots_[border.neighbour]; slot == kNone) {
      borders[slot = kept++] = border;
    } else {
      borders[slot].sum += border.sum;
      borders[slot].length += border.length;
    }
  }
  borders.resize(kept);
  for (const Border& border : borders)
    slots_[border.neighbour] = kNone;
}

// What is too large only takes in what continues it. An object's parts then still find each other.
void RegionTree::offerWeakestBorder(int cluster) {
  constexpr float kWeak = 0.4F;
  constexpr float kStrongest = 0.9F;
  gatherBorders(cluster);
  Merger weakest{kStrongest, cluster, kNone};
  for (const Border& border : clusters_[cluster].borders) {
    const float strength = border.strength();
    if (strength < weakest.strength &&
        (strength < kWeak || clusters_[border.neighbour].size <= kLargestRegion))
      weakest = {strength, cluster, border.neighbour};
  }
  if (weakest.other != kNone)
    mergers_.push(weakest);
}

void RegionTree::keep(const Cluster& cluster, float death) {
  constexpr float kLeastDistinctness = 0.12F;
  constexpr float kFaint = 0.15F;  // Any difference between creases as faint as this is chance.
  const float distinctness = (death - cluster.birth) / (death + kFaint);
  if (cluster.size < kSmallestRegion || cluster.size > kLargestRegion ||
      distinctness < kLeastDistinctness)
    return;
  ImageRegion& region =
      regions_.emplace_back(std::vector<Pixel>(cluster.size), distinctness, death);
  int i = cluster.first;
  for (Pixel& pixel : region.pixels) {
    pixel = {i % width_, i / width_};
    i = next_pixel_[i];
  }
}

void RegionTree::merge(int larger, int smaller, float strength) {
  Cluster& into = clusters_[larger];
  Cluster& from = clusters_[smaller];
  keep(from, strength);
  if (2 * (into.size + from.size) > 3 * into.size_at_birth) {
    keep(into, strength);
    into.birth = strength;
    into.size_at_birth = into.size + from.size;
  }
  next_pixel_[std::exchange(into.last, from.last)] = from.first;
  into.size += from.size;
  from.parent = larger;
  if (into.size <= kLargestRegion) {
    into.borders.append_range(from.borders);
    offerWeakestBorder(larger);
  }
}

std::vector<ImageRegion> RegionTree::distinctRegions() {
  for (int cluster = 0; cluster < std::ssize(clusters_); ++cluster)
    offerWeakestBorder(cluster);
  while (!mergers_.empty()) {
    const auto [strength, one, other] = mergers_.top();
    mergers_.pop();
    if (clusters_[one].parent != kNone || clusters_[one].size > kLargestRegion)
      continue;
    // The offer stands if neither side has changed it since.
    const std::vector<Border>& borders = clusters_[one].borders;
    const auto border = std::ranges::find(borders, other, &Border::neighbour);
    if (border == borders.end() || border->strength() != strength)
      continue;
    const bool is_stale = std::ranges::any_of(
        borders, [&](const Border& known) { return clusters_[known.neighbour].parent != kNone; });
    if (is_stale)
      offerWeakestBorder(one);
    else if (clusters_[one].size >= clusters_[other].size)
      merge(one, other, strength);
    else
      merge(other, one, strength);
  }
  for (const Cluster& cluster : clusters_) {
    if (cluster.parent == kNone)
      keep(cluster, 1);
  }
  return std::move(regions_);
}

}  // namespace

std::vector<ImageRegion> distinctRegions(const RangeImage& image) {
  return RegionTree(image).distinctRegions();
}

}  // namespace shapeseek
