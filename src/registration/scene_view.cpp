#include "registration/scene_view.h"

#include <shapeseek/common/parallel.h>

#include <algorithm>

#include "geometry/ray_resampling.h"

namespace shapeseek {
namespace {

constexpr std::size_t kFewestRays = 100;
constexpr std::size_t kSample = 2048;  // Of the points, for what needs no more.
constexpr float kLeastCosine = 0.5F;   // Between the axis and a ray that is in view.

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

}  // namespace

SceneView::SceneView(const Points& points, const Viewpoint& viewpoint, Shape colored_points)
    : is_guessed(!viewpoint.is_certain), colored(std::move(colored_points)) {
  if (points.size() < kFewestRays)
    return;
  camera_from_scene = cameraFromScene(points, viewpoint.position);
  for (Eigen::Vector3f& point : colored.points)
    point = camera_from_scene * point;
  constexpr std::size_t kBlock = 1U << 14U;
  std::vector<Ray> rays(points.size());
  std::vector<Eigen::AlignedBox2f> boxes(points.size() / kBlock + 1);
  parallelBlocks(points.size(), kBlock, [&](std::size_t begin, std::size_t end) {
    Eigen::AlignedBox2f own;
    for (std::size_t i = begin; i < end; ++i) {
      const Eigen::Vector3f seen = camera_from_scene * points[i];
      if (seen.z() > 0 && seen.z() * seen.z() > kLeastCosine * kLeastCosine * seen.squaredNorm())
        own.extend((rays[i] = {seen.head<2>() / seen.z(), seen.z()}).slope.matrix());
    }
    boxes[begin / kBlock] = own;
  });
  std::erase_if(rays, [](const Ray& ray) { return ray.depth == 0; });
  Eigen::AlignedBox2f box;
  for (const Eigen::AlignedBox2f& own : boxes)
    box.extend(own);
  if (rays.size() < kFewestRays || !std::isnormal(box.volume()))
    return;

  constexpr int kNarrowestLevel = 24;
  ResampledRays resampled = resample(rays, box);
  pitch = resampled.pitch;
  levels.emplace_back(std::move(resampled.image));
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
