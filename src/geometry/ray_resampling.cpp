#include "geometry/ray_resampling.h"

#include <shapeseek/common/parallel.h>
#include <shapeseek/common/statistics.h>

#include <algorithm>
#include <ranges>

#include "geometry/range_image.h"

namespace shapeseek {
namespace {

constexpr float kLargestImage = 2.5e6F;  // A denser scene is resampled more coarsely.
constexpr float kWidestFootprint = 4;    // Of a point, in pixels from its centre.
constexpr int kImageBorder = 6;          // Empty pixels around an image, which hold any footprint.

struct Density {
  float pitch;          // Between typical rays, in slopes.
  float least_spacing;  // Between points in space. After a voxel grid, near rays are sparser.
};

Density densityOf(const std::vector<Ray>& rays, const Eigen::AlignedBox2f& box) {
  constexpr float kRaysAcrossACell = 8;
  constexpr std::size_t kSample = 2048;
  const float finest =
      std::max(std::sqrt(box.volume() / kLargestImage), box.sizes().maxCoeff() / 4096);
  Density density{std::sqrt(box.volume() / static_cast<float>(rays.size())), 0};
  for (int round = 0; round < 3; ++round) {
    const float cell = kRaysAcrossACell * std::max(density.pitch, finest);
    const Eigen::Array2i cells = (box.sizes().array() / cell).cast<int>() + 2;
    const auto cell_of = [&](const Ray& ray) {
      const Eigen::Array2i at = ((ray.slope - box.min().array()) * (1 / cell)).cast<int>();
      return at.y() * cells.x() + at.x();
    };
    std::vector<int> counts(cells.prod());
    for (const Ray& ray : rays)
      ++counts[cell_of(ray)];
    std::vector<float> pitches;
    std::vector<float> spacings;
    for (std::size_t i = 0; i < rays.size(); i += rays.size() / kSample + 1) {
      pitches.push_back(cell / std::sqrt(static_cast<float>(counts[cell_of(rays[i])])));
      spacings.push_back(pitches.back() * rays[i].depth);
    }
    const float assumed = density.pitch;
    density = {std::max(quantile(pitches, 0.5), finest), quantile(spacings, 0.25)};
    if (density.pitch > 0.7F * assumed)
      break;
  }
  return density;
}

// Draws rays as tents that reach to their neighbours.
class Resampler {
 public:
  Resampler(const Eigen::AlignedBox2f& box, const Density& density, float oversampling)
      : least_spacing_(density.least_spacing), oversampling_(oversampling) {
    const float focal = oversampling / density.pitch;
    const Eigen::Array2f low = box.min().array() * focal - kImageBorder;
    const Eigen::Array2i size = (box.sizes().array() * focal).cast<int>() + 2 * kImageBorder + 2;
    camera_ = {size.x(), size.y(), focal, focal, -low.x(), -low.y()};
  }

  DepthImage draw(const std::vector<Ray>& rays) {
    const std::vector<Band> bands = bandsOf(rays);
    front_.assign(static_cast<std::size_t>(camera_.width) * camera_.height, DepthImage::kEmpty);
    parallelFor(bands.size(), [&](std::size_t k) { occlude(bands[k]); });
    DepthImage image{camera_, std::vector<float>(front_.size()), {}};
    parallelFor(bands.size(), [&](std::size_t k) { blend(bands[k], image); });
    return image;
  }

 private:
  // Some rows, which one thread draws. Each pixel still takes its rays in their order.
  struct Band {
    int begin, end;  // Pixels.
    std::vector<std::span<const Ray>> runs = {};

    bool contains(int pixel) const { return pixel >= begin && pixel < end; }
  };

  struct Sum {
    float depth, weight;
  };

  std::vector<Band> bandsOf(const std::vector<Ray>& rays) const {
    constexpr int kRows = 64;
    constexpr std::size_t kRun = 16;
    std::vector<Band> bands;
    for (int row = 0; row < camera_.height; row += kRows)
      bands.push_back({row * camera_.width, std::min(row + kRows, camera_.height) * camera_.width});
    for (const auto run : rays | std::views::chunk(kRun)) {
      const auto [low, high] =
          std::ranges::minmax(run | std::views::transform([&](const Ray& ray) {
                                return static_cast<int>(ray.slope.y() * camera_.fy + camera_.cy);
                              }));
      const int last = std::min((high + kImageBorder) / kRows, static_cast<int>(bands.size()) - 1);
      for (int k = (low - kImageBorder) / kRows; k <= last; ++k)
        bands[k].runs.emplace_back(run);
    }
    return bands;
  }

  void occlude(const Band& band) {
    for (const Ray& ray : band.runs | std::views::join) {
      forFootprint(ray, [&](int i, float /*weight*/) {
        if (band.contains(i))
          front_[i] = std::min(front_[i], ray.depth);
      });
    }
  }

  // Hidden points are left out. At a jump, a pixel takes the side that covers more of it.
  void blend(const Band& band, DepthImage& image) const {
    constexpr float kLeastWeight = 0.3F;
    std::vector<std::array<Sum, 2>> sums(band.end - band.begin);  // The front, and what is behind.
    for (const Ray& ray : band.runs | std::views::join) {
      const float level = ray.depth * (1 - RangeImage::kJump / camera_.fx * footprintOf(ray));
      bool is_in_sight = false;
      forFootprint(ray, [&](int i, float /*weight*/) { is_in_sight |= front_[i] > level; });
      forFootprint(ray, [&](int i, float weight) {
        if (is_in_sight && band.contains(i)) {
          Sum& sum = sums[i - band.begin][front_[i] > level ? 0 : 1];
          sum.depth += weight * ray.depth;
          sum.weight += weight;
        }
      });
    }
    for (int i = band.begin; i < band.end; ++i) {
      const auto& [near, far] = sums[i - band.begin];
      const Sum& sum = near.weight >= far.weight ? near : far;
      image.depth[i] =
          near.weight + far.weight > kLeastWeight ? sum.depth / sum.weight : DepthImage::kEmpty;
    }
  }

  float footprintOf(const Ray& ray) const {
    return std::clamp(least_spacing_ * camera_.fx / ray.depth, oversampling_, kWidestFootprint);
  }

  [[gnu::always_inline]] void forFootprint(const Ray& ray, const auto& body) const {
    const Eigen::Array2f at = ray.slope * camera_.fx + Eigen::Array2f(camera_.cx, camera_.cy);
    const float reach = footprintOf(ray);
    if (reach < 1.2F) {
      const Eigen::Array2i low = at.cast<int>();
      const Eigen::Array2f past = at - low.cast<float>();
      const int i = low.y() * camera_.width + low.x();
      body(i, (1 - past.x()) * (1 - past.y()));
      body(i + 1, past.x() * (1 - past.y()));
      body(i + camera_.width, (1 - past.x()) * past.y());
      body(i + camera_.width + 1, past.prod());
      return;
    }
    const Eigen::Array2i low = (at - reach).cast<int>() + 1;
    const Eigen::Array2i high = (at + reach).cast<int>();
    for (int v = low.y(); v <= high.y(); ++v) {
      for (int u = low.x(); u <= high.x(); ++u)
        body(v * camera_.width + u, (1 - (Pixel(u, v).cast<float>() - at).abs() / reach).prod());
    }
  }

  float least_spacing_;
  float oversampling_;
  Camera camera_;
  std::vector<float> front_;
};

// Uneven points leave single pixels empty.
DepthImage withoutPinholes(const DepthImage& image) {
  DepthImage filled = image;
  const int row = image.camera.width;
  for (int i = row; i + row < std::ssize(image.depth); ++i) {
    if (image.depth[i] != DepthImage::kEmpty)
      continue;
    for (const int step : {1, row}) {
      const float before = image.depth[i - step];
      const float after = image.depth[i + step];
      if (std::abs(before - after) < RangeImage::kJump / image.camera.fx * std::min(before, after))
        filled.depth[i] = (before + after) / 2;
    }
  }
  return filled;
}

}  // namespace

ResampledRays resample(const std::vector<Ray>& rays, const Eigen::AlignedBox2f& box) {
  // Finding creases and edges takes several pixels, which a thin part in a sparse cloud lacks.
  constexpr float kMostOversampled = 60'000;  // Pixels, before.
  const Density density = densityOf(rays, box);
  const bool is_small = box.volume() < kMostOversampled * density.pitch * density.pitch;
  return {withoutPinholes(Resampler(box, density, is_small ? 2 : 1).draw(rays)), density.pitch};
}

}  // namespace shapeseek
