#include "detection/scene_region.h"

#include <shapeseek/common/parallel.h>
#include <shapeseek/common/statistics.h>
#include <shapeseek/geometry/sampling.h>

#include <algorithm>
#include <ranges>

#include "decision/inputs.h"
#include "decision/measures.h"
#include "registration/model_view.h"

namespace shapeseek {
namespace {

// A pixel in a crease may lie on either side of it.
std::vector<Pixel> clearOfCreases(const RangeImage& image, std::vector<Pixel> pixels) {
  constexpr float kCrease = 0.5F;
  const auto crease = [&](const Pixel& pixel) { return image.crease(pixel); };
  const float limit = std::max(
      kCrease,
      quantile(pixels | std::views::transform(crease) | std::ranges::to<std::vector>(), 0.7));
  std::erase_if(pixels, [&](const Pixel& pixel) { return crease(pixel) > limit; });
  return pixels;
}

// Unlike coarseToFine(), this order does not put stray points first.
Surfels surfelsOf(const SceneView& scene, std::size_t level, const std::vector<Pixel>& pixels,
                  std::size_t count) {
  constexpr float kLeastFacing = 0.2F;
  const RangeImage& image = scene.levels[level];
  const RangeImage& finer = scene.levels[std::max(level, 1UZ) - 1];
  const std::size_t parts = level > 0 && pixels.size() < count / 2 ? 4 : 1;
  const std::vector<std::size_t> sample = spreadIndices(parts * pixels.size(), count);
  Surfels surfels;
  for (const std::size_t i : sample) {
    const Pixel& pixel = pixels[i / parts];
    Eigen::Vector3f point = image.smoothPoint(pixel);
    Eigen::Vector3f normal = image.normal(pixel);
    const float width = image.pixelWidth(point.z());
    const float facing = -normal.dot(point) / point.z();
    const Pixel part = 2 * pixel + Pixel(i % 2, i / 2 % 2);
    if (facing < kLeastFacing || (parts > 1 && std::abs(finer.depth(part) - point.z()) > 2 * width))
      continue;
    if (parts > 1) {
      point = finer.smoothPoint(part);
      normal = (normal + finer.normal(part)).normalized();
    }
    surfels.points.push_back(point);
    surfels.normals.push_back(normal);
    surfels.area += width * width / facing;
  }
  surfels.area *= static_cast<float>(pixels.size()) / static_cast<float>(sample.size());
  return surfels;
}

// Near the middle, where the normals around agree best. Theirs together is the frame's.
Alignment frameOn(const Surfels& surfels) {
  const Surfels some = surfels.first(192);
  const Eigen::Vector3f centre = some.centre();
  const float spread = some.spread();
  const float reach = 0.3F * std::sqrt(surfels.area);
  Eigen::Vector3f origin = centre;
  Eigen::Vector3f normal = some.normals[0];
  float most = 0;
  for (const Eigen::Vector3f& place : some.points | std::views::take(32)) {
    Eigen::Vector3f sum = Eigen::Vector3f::Zero();
    for (const auto& [point, own] : std::views::zip(some.points, some.normals)) {
      if ((point - place).squaredNorm() < reach * reach)
        sum += (1 - (point - place).squaredNorm() / (reach * reach)) * own;
    }
    if (const float merit = sum.norm() / (2 + (place - centre).norm() / spread); merit > most)
      std::tie(most, origin, normal) = std::tuple(merit, place, sum.normalized());
  }
  Alignment frame;
  frame.rotation << normal.unitOrthogonal().transpose(),
      normal.cross(normal.unitOrthogonal()).transpose(), normal.transpose();
  frame.translation = -frame.rotation * origin;
  return frame;
}

// A step along the surface from each surfel, where the sensor saw past its end. A shadow may lie
// there, but a hole alone says nothing.
Points freePlaces(const RangeImage& image, const Surfels& surfels, float noise) {
  constexpr float kGoldenAngle = 2.4F;
  const float reach = 0.4F * std::sqrt(surfels.area);
  const float least = std::max(0.3F * image.pixelWidth(surfels.points[0].z()), 3 * noise);
  const auto behind = [&](const Eigen::Vector3f& point) {
    return image.depth(image.pixelOf(point)) - point.z();
  };
  Points places;
  for (std::size_t i = 0; i < surfels.size(); ++i) {
    const Eigen::Vector3f& point = surfels.points[i];
    const Eigen::Vector3f& normal = surfels.normals[i];
    const Eigen::Vector3f step = Eigen::AngleAxisf(kGoldenAngle * static_cast<float>(i), normal) *
                                 (reach * normal.unitOrthogonal());
    if (const float nearer = std::min(behind(point + step / 3), behind(point + step));
        nearer > least && nearer != RangeImage::kEmpty)
      places.emplace_back(point + step);
  }
  return places;
}

// What a short walk from some of a region's pixels meets, in every direction in turn.
void addBorders(const RangeImage& image, const SceneRegion& region, const std::vector<Pixel>& some,
                Inputs& inputs) {
  const std::array<Pixel, 4> ways{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
  const auto steps = static_cast<int>(0.5F * std::sqrt(static_cast<float>(region.pixels.size())));
  Eigen::Array4f met = Eigen::Array4f::Zero();  // A fall, a rise, nothing, and a crease.
  for (std::size_t i = 0; i < some.size(); ++i) {
    Pixel pixel = some[i];
    for (int step = 0; step < steps; ++step) {
      const float depth = image.depth(pixel);
      pixel += ways[i % ways.size()];
      const float change = (image.depth(pixel) - depth) / image.pixelWidth(depth);
      if (std::abs(change) > 3 || image.crease(pixel) > 0.6F) {
        ++met[std::isinf(change) ? 2 : change > 3 ? 0 : change < -3 ? 1 : 3];
        break;
      }
    }
  }
  for (const float count : met)
    inputs.add(count / static_cast<float>(some.size()));
}

}  // namespace

std::vector<SceneRegion> regionsOf(const SceneView& scene, std::size_t finest) {
  std::vector<std::vector<ImageRegion>> of_levels(scene.levels.size());
  parallelFor(of_levels.size(), [&](std::size_t level) {
    if (level >= finest)
      of_levels[level] = distinctRegions(scene.levels[level]);
  });
  std::vector<SceneRegion> regions;
  for (std::size_t level = 0; level < of_levels.size(); ++level) {
    for (ImageRegion& region : of_levels[level])
      regions.emplace_back(std::move(region), level);
  }
  return regions;
}

Matrix inputsOf(const SceneView& scene, const SceneRegion& region) {
  constexpr std::size_t kPixels = 48;
  const RangeImage& image = scene.levels[region.level];
  const std::vector<Pixel> some =
      select(region.pixels, spreadIndices(region.pixels.size(), kPixels));
  Surfels surfels = surfelsOf(scene, region.level, region.pixels, kPixels);
  if (surfels.size() < 3)
    surfels = {Points(3, image.point(some[0])), Points(3, image.normal(some[0])), 0};
  const float noise = image.noiseAt(std::span(some).first(kPixels / 2));
  const Eigen::Vector3f centre = surfels.centre();
  const float spread = surfels.spread() + image.pixelWidth(centre.z());
  const auto count = static_cast<float>(surfels.size());
  float bulge = 0;
  for (const auto& [point, normal] : std::views::zip(surfels.points, surfels.normals))
    bulge += normal.dot(point - centre) / (count * spread);

  Inputs inputs;
  inputs.addLog(static_cast<double>(region.pixels.size()), 0);
  inputs.add(static_cast<double>(std::min(region.level, 2UZ)));
  inputs.add(region.distinctness);
  inputs.add(region.border);
  inputs.addLog(noise / spread, 0.003);
  inputs.addLog(surfels.area / (spread * spread), 0.3);
  inputs.addSignedLog(bulge, 0.05);
  for (const float share : lesserMoments(surfels.points, centre))
    inputs.addShare(share);
  for (const float share : lesserMoments(surfels.normals, Eigen::Vector3f::Zero()))
    inputs.addLog(share, 0.01);
  inputs.add(static_cast<double>(freePlaces(image, surfels, noise).size()) / count);
  addBorders(image, region, some, inputs);
  return inputs.row();
}

RegionScan::RegionScan(const SceneView& scene, const SceneRegion& region) {
  // More describe a region better, and take longer.
  constexpr std::size_t kSurfels = 512;
  constexpr std::size_t kOn = 28;
  constexpr std::size_t kOff = 14;
  const RangeImage& image = scene.levels[region.level];
  const std::vector<Pixel> pixels = clearOfCreases(image, region.pixels);
  surfels = surfelsOf(scene, region.level, pixels, kSurfels);
  if (surfels.size() == 0)
    return;
  noise = image.noiseAt(pixels);
  const Alignment frame = frameOn(surfels);
  probes = {frame, frame.apply(surfels, kOn).points, {}};
  for (const Eigen::Vector3f& place :
       freePlaces(image, surfels.first(160), noise) | std::views::take(kOff))
    probes.off.push_back(frame * place);
}

}  // namespace shapeseek
