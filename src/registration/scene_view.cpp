#include "registration/scene_view.h"

#include <shapeseek/common/statistics.h>

#include <algorithm>

namespace shapeseek {
namespace {

constexpr std::size_t kFewestRays = 100;
constexpr std::size_t kSample = 2048;    // Of the points, for what needs no more.
constexpr float kLeastCosine = 0.5F;     // Between the axis and a ray that is in view.
constexpr float kLargestImage = 2.5e6F;  // A denser scene is resampled more coarsely.
constexpr float kWidestFootprint = 4;    // Of a point, in pixels from its centre.
constexpr int kImageBorder = 6;          // Empty pixels around an image, which hold any footprint.

// The camera looks at the middle of the points, and its rows run along their longer side.
Alignment cameraFromScene(const Points& points, const Eigen::Vector3f& eye) {
  Points rays;
  for (std::size_t i = 0; i < points.size(); i += points.size() / kSample + 1)
    rays.push_back((points[i] - eye).normalized());
  Eigen::Vector3f axis = rays[rays.size() / 2];
  for (int round = 0; round < 4; ++round) {
    Eigen::Vector3f sum = 1e-3F * axis;
    for (const Eigen::Vector3f& ray : rays)
      sum += ray.dot(axis) > kLeastCosine ? ray : Eigen::Vector3f::Zero();
    axis = sum.normalized();
  }
  const Eigen::Vector3f across = axis.unitOrthogonal();
  const Eigen::Vector3f down = axis.cross(across);
  std::complex<float> moment = 0;
  for (const Eigen::Vector3f& ray : rays) {
    const std::complex<float> at(ray.dot(across), ray.dot(down));
    moment += at * at;
  }
  const float roll = std::arg(moment) / 2;
  const Eigen::Vector3f right = std::cos(roll) * across + std::sin(roll) * down;
  Alignment pose;
  pose.rotation << right.transpose(), axis.cross(right).transpose(), axis.transpose();
  pose.translation = -pose.rotation * eye;
  return pose;
}

// A point as x / z, y / z and z in the camera's frame.
struct Ray {
  Eigen::Array2f slope;
  float depth;
};

struct Density {
  float pitch;          // Between typical rays, in slopes.
  float least_spacing;  // Between points in space. After a voxel grid, near rays are sparser.
};

Density densityOf(const std::vector<Ray>& rays, const Eigen::AlignedBox2f& box) {
  constexpr float kRaysAcrossACell = 8;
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
    front_.assign(size.prod(), DepthImage::kEmpty);
    sums_.assign(size.prod(), {});
  }

  // For every ray, before any is added.
  void occlude(const Ray& ray) {
    forFootprint(ray, [&](int i, float /*weight*/) { front_[i] = std::min(front_[i], ray.depth); });
  }

  // Unless its point is hidden.
  void add(const Ray& ray) {
    const float level = ray.depth * (1 - RangeImage::kJump / camera_.fx * footprintOf(ray));
    bool is_in_sight = false;
    forFootprint(ray, [&](int i, float /*weight*/) { is_in_sight |= front_[i] > level; });
    if (is_in_sight) {
      forFootprint(ray, [&](int i, float weight) {
        Sum& sum = sums_[i][front_[i] > level ? 0 : 1];
        sum.depth += weight * ray.depth;
        sum.weight += weight;
      });
    }
  }

  // At a jump, a pixel takes the side that covers more of it.
  DepthImage finish() const {
    constexpr float kLeastWeight = 0.3F;
    DepthImage image{camera_, std::vector<float>(sums_.size()), {}};
    for (std::size_t i = 0; i < sums_.size(); ++i) {
      const auto& [near, far] = sums_[i];
      const Sum& sum = near.weight >= far.weight ? near : far;
      image.depth[i] =
          near.weight + far.weight > kLeastWeight ? sum.depth / sum.weight : DepthImage::kEmpty;
    }
    return image;
  }

 private:
  struct Sum {
    float depth, weight;
  };

  float footprintOf(const Ray& ray) const {
    return std::clamp(least_spacing_ * camera_.fx / ray.depth, oversampling_, kWidestFootprint);
  }

  void forFootprint(const Ray& ray, const auto& body) const {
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
  std::vector<std::array<Sum, 2>> sums_;  // Of the front surface, and of what lies behind it.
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

SceneView::SceneView(const Points& points, const Viewpoint& viewpoint, Shape colored_points)
    : is_guessed(!viewpoint.is_certain), colored(std::move(colored_points)) {
  if (points.size() < kFewestRays)
    return;
  camera_from_scene = cameraFromScene(points, viewpoint.position);
  for (Eigen::Vector3f& point : colored.points)
    point = camera_from_scene * point;
  std::vector<Ray> rays;
  rays.reserve(points.size());
  Eigen::AlignedBox2f box;
  for (const Eigen::Vector3f& point : points) {
    const Eigen::Vector3f seen = camera_from_scene * point;
    if (seen.z() > 0 && seen.z() * seen.z() > kLeastCosine * kLeastCosine * seen.squaredNorm())
      box.extend(rays.emplace_back(seen.head<2>() / seen.z(), seen.z()).slope.matrix());
  }
  if (rays.size() < kFewestRays || !std::isnormal(box.volume()))
    return;

  // Finding creases and edges takes several pixels, which a thin part in a sparse cloud lacks.
  constexpr float kMostOversampled = 60'000;  // Pixels, before.
  const Density density = densityOf(rays, box);
  pitch = density.pitch;
  Resampler resampler(box, density, box.volume() < kMostOversampled * pitch * pitch ? 2 : 1);
  for (const Ray& ray : rays)
    resampler.occlude(ray);
  for (const Ray& ray : rays)
    resampler.add(ray);
  constexpr int kNarrowestLevel = 24;
  levels.emplace_back(withoutPinholes(resampler.finish()));
  while (std::min(levels.back().camera().width, levels.back().camera().height) >=
         2 * kNarrowestLevel)
    levels.push_back(levels.back().halved());
}

bool SceneView::shows(const Eigen::Vector3f& point) const {
  const Eigen::Vector3f seen = camera_from_scene * point;
  const RangeImage& image = levels[0];
  const Pixel pixel = image.pixelOf(seen);
  const float level = seen.z() - 3 * RangeImage::kJump * image.pixelWidth(seen.z());
  return image.contains(pixel) && (image.depth(pixel) > level || image.depth(pixel + 2) > level ||
                                   image.depth(pixel - 2) > level);
}

std::size_t SceneView::levelFor(float pixel_width, float depth) const {
  std::size_t level = 0;
  while (level + 1 < levels.size() && levels[level + 1].pixelWidth(depth) <= pixel_width)
    ++level;
  return level;
}

}  // namespace shapeseek
