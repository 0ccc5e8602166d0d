#include "registration/model_view.h"

#include <algorithm>
#include <numbers>
#include <numeric>
#include <ranges>

namespace shapeseek {
namespace {

constexpr int kBorder = 3;  // Pixels of the window, around the model.

Window windowOn(const SceneView& scene, const Hypothesis& hypothesis, float pixels) {
  constexpr std::size_t kSurfels = 192;
  const Surfels& surface = hypothesis.surface->surfels();
  const Alignment pose = hypothesis.model_from_scan.inverse();
  const std::size_t level =
      scene.levelFor(std::sqrt(surface.area / 4 / pixels), pose.translation.z());
  const RangeImage& image = scene.levels[level];
  Eigen::AlignedBox2i box;
  float nearest = RangeImage::kEmpty;
  for (std::size_t i = 0; i < std::min(kSurfels, surface.size()); ++i) {
    const Eigen::Vector3f point = pose * surface.points[i];
    box.extend(image.pixelOf(point).matrix());
    nearest = std::min(nearest, point.z());
  }
  const float margin = 1.3F * std::sqrt(surface.area / kSurfels);
  if (!(nearest > 2 * margin))
    return {};  // The sensor would be within it.
  const int border = kBorder + static_cast<int>(margin / image.pixelWidth(nearest));
  const Pixel frame(image.camera().width, image.camera().height);
  const Pixel low = (box.min().array() - border).max(-frame);
  const Pixel high = (box.max().array() + border + 1).min(2 * frame);
  return {level, low, (high - low).max(0)};
}

// A cloud is drawn as squares that overlap, and so reach past its outline and stand out of its
// slopes. This takes both back.
void trimSplats(const Surfels& cloud, const Alignment& pose, DepthImage& image) {
  constexpr float kRim = 0.25F;  // In spacings: about so far past its last points does a part end.
  const Camera& camera = image.camera;
  const float spacing = cloud.spacing();
  const int row = camera.width;
  std::vector<int> past_point;
  for (int i = row + 1; i + row + 1 < std::ssize(image.depth); ++i) {
    if (image.depth[i] == DepthImage::kEmpty)
      continue;
    const Eigen::Vector3f ray =
        camera.unproject(static_cast<float>(i % row), static_cast<float>(std::div(i, row).quot), 1);
    const Eigen::Vector3f point = pose * cloud.points[image.source[i]];
    const Eigen::Vector3f normal = pose.rotation * cloud.normals[image.source[i]];
    const Eigen::Vector3f offset = point.z() * ray - point;
    if (const float rise = -normal.dot(offset) / normal.dot(ray); std::abs(rise) < 2 * spacing)
      image.depth[i] += rise;
    if (offset.norm() > std::max(kRim * spacing, 0.4F * point.z() / camera.fx))
      past_point.push_back(i);
  }
  const float pixels = spacing * camera.fx / pose.translation.z();
  for (int pass = 0; pass < std::lround(0.75F * pixels); ++pass) {
    const std::vector<float> before = image.depth;
    for (const int i : past_point) {
      if (std::max({before[i - 1], before[i + 1], before[i - row], before[i + row]}) ==
          DepthImage::kEmpty)
        image.depth[i] = DepthImage::kEmpty;
    }
  }
}

// In pixels of the finest level.
Eigen::AlignedBox2i boxOf(const Window& window) {
  const int side = 1 << window.level;
  return {(window.corner * side).matrix(), ((window.corner + window.size) * side).matrix()};
}

}  // namespace

bool intersect(const Window& one, const Window& other) {
  return boxOf(one).intersects(boxOf(other));
}

Window enclosing(const Window& one, const Window& other) {
  const std::size_t level = std::max(one.level, other.level);
  const Eigen::AlignedBox2i box = boxOf(one).merged(boxOf(other));
  return {level, box.min().array() / (1 << level), box.sizes().array() / (1 << level)};
}

float gaugeOf(const Surfels& model) {
  return std::min(model.first(64).spread(),
                  std::sqrt(model.area / (4 * std::numbers::pi_v<float>)));
}

bool isNear(const Hypothesis& one, const Hypothesis& other, float gauges) {
  if (one.model != other.model)
    return false;
  const Surfels& surface = one.surface->surfels();
  const Alignment motion = one.model_from_scan * other.model_from_scan.inverse();
  const float limit = gauges * gaugeOf(surface);
  return std::ranges::all_of(surface.points | std::views::take(8), [&](const auto& point) {
    return (motion * point - point).norm() < limit;
  });
}

ModelView::ModelView(const SceneView& scene, const Hypothesis& hypothesis, const DenseModel& model,
                     float pixels)
    : window_(windowOn(scene, hypothesis, pixels)) {
  const Alignment pose = hypothesis.model_from_scan.inverse();
  Camera camera = scene.levels[window_.level].camera();
  camera.width = window_.size.x();
  camera.height = window_.size.y();
  camera.cx -= static_cast<float>(window_.corner.x());
  camera.cy -= static_cast<float>(window_.corner.y());
  camera.camera_from_shape.linear() = pose.rotation.cast<double>();
  camera.camera_from_shape.translation() = pose.translation.cast<double>();
  image_ = model.renderCoarsely(camera);
  if (!model.shape().isMesh())
    trimSplats(model.surfels(), pose, image_);

  constexpr float kFacingAway = 0.35F;  // A cosine. Discs on the outline are turned less.
  const bool is_one_sided = model.isOneSided();
  const Points& normals = model.coarseNormals();
  normals_.resize(image_.depth.size());
  for (int v = kBorder - 1; v + kBorder <= camera.height; ++v) {
    for (int u = kBorder - 1; u + kBorder <= camera.width; ++u) {
      const int i = v * camera.width + u;
      if (image_.depth[i] == DepthImage::kEmpty)
        continue;
      const Pixel pixel = window_.corner + Pixel(u, v);
      const Eigen::Vector3f normal = pose.rotation * normals[image_.source[i]];
      const Eigen::Vector3f ray = point(pixel);
      normals_[i] = normal.dot(ray) < 0 ? normal : -normal;
      if (!is_one_sided || normal.dot(ray) < kFacingAway * ray.z())
        pixels_.push_back(pixel);
    }
  }
}

Eigen::Vector3f ModelView::point(const Pixel& pixel) const {
  const Eigen::Array2f at = (pixel - window_.corner).cast<float>();
  return image_.camera.unproject(at.x(), at.y(), depth(pixel));
}

float ModelView::beyondOutline(const Pixel& pixel) const {
  return depth(pixel) * (1 + RangeImage::kJump / image_.camera.fx);
}

bool ModelView::isOnOutline(const Pixel& pixel) const {
  const float* own = &image_.depth[window_.indexOf(pixel)];
  const int row = window_.size.x();
  return std::max({own[-1], own[1], own[-row], own[row]}) > beyondOutline(pixel);
}

Surfels ModelView::surface(std::size_t count) const {
  Surfels surfels;
  for (const std::size_t i : spreadIndices(pixels_.size(), count)) {
    surfels.points.push_back(point(pixels_[i]));
    surfels.normals.push_back(normal(pixels_[i]));
  }
  return surfels;
}

Surfels ModelView::outline(std::size_t count) const {
  std::vector<Pixel> all;
  std::ranges::copy_if(pixels_, std::back_inserter(all),
                       [&](const Pixel& pixel) { return isOnOutline(pixel); });
  Surfels surfels;
  for (const std::size_t i : spreadIndices(all.size(), count)) {
    const float beyond = beyondOutline(all[i]);
    Pixel out(0, 0);
    for (int v = -2; v <= 2; ++v) {
      for (int u = -2; u <= 2; ++u)
        out += Pixel(u, v) * (depth(all[i] + Pixel(u, v)) > beyond && std::abs(u * v) < 4 ? 1 : 0);
    }
    if (out.matrix().squaredNorm() < 9)
      continue;  // A pinhole, or a line that is one pixel wide.
    const Eigen::Vector3f inside = point(all[i]);
    const Eigen::Vector3f way = Eigen::Vector3i(out.x(), out.y(), 0).cast<float>().normalized();
    surfels.points.emplace_back(inside + 0.45F * inside.z() / image_.camera.fx * way);
    surfels.normals.push_back((way - way.dot(inside) / inside.squaredNorm() * inside).normalized());
  }
  return surfels;
}

std::vector<std::size_t> spreadIndices(std::size_t size, std::size_t count) {
  auto step = static_cast<std::size_t>(static_cast<double>(size) / std::numbers::phi);
  while (size > 1 && std::gcd(step, size) != 1)
    ++step;
  std::vector<std::size_t> indices(std::min(size, count));
  for (std::size_t i = 1; i < indices.size(); ++i)
    indices[i] = indices[i - 1] + step - (indices[i - 1] + step < size ? 0 : size);
  return indices;
}

}  // namespace shapeseek
