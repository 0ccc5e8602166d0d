#include "geometry/support.h"

#include <shapeseek/common/statistics.h>

#include <algorithm>
#include <numbers>
#include <ranges>

namespace shapeseek {
namespace {

// Whether the points on the plane go farther out than those above it, on most sides.
bool reachesOut(const Plane& plane, const Points& on, const Points& above, float margin) {
  constexpr int kSides = 12;
  const auto reach = [](const Points& points, const Eigen::Vector3f& way) {
    const auto along = [&](const Eigen::Vector3f& point) { return point.dot(way); };
    return quantile(points | std::views::transform(along) | std::ranges::to<std::vector>(), 0.995);
  };
  const auto sticks_out = [&](int side) {
    const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(side) / kSides;
    const Eigen::Vector3f way =
        Eigen::AngleAxisf(angle, plane.normal()) * plane.normal().unitOrthogonal();
    return reach(on, way) > reach(above, way) + margin;
  };
  return 2 * std::ranges::count_if(std::views::iota(0, kSides), sticks_out) >= kSides;
}

// Turns the plane to the object. Below it may be a turntable's own rim, but no second face as
// large, and no more of the object.
std::optional<Support> supportAt(Plane plane, const Scan& scan, float band) {
  constexpr std::size_t kFewestAbove = 60;
  const Points& points = scan.surfels.points;
  const Points on = pointsOn(plane, points, band);
  const auto distance = [&](const Eigen::Vector3f& point) { return plane.absDistance(point); };
  const float deviation =
      1.48F * quantile(on | std::views::transform(distance) | std::ranges::to<std::vector>(), 0.5);
  Points above;
  Points below;
  for (const Eigen::Vector3f& point : points) {
    if (distance(point) >= band)
      (plane.signedDistance(point) > 0 ? above : below).push_back(point);
  }
  const auto stands_on_it = [&](const Points& side) {
    return side.size() >= kFewestAbove && reachesOut(plane, on, side, scan.surfels.spacing());
  };
  const bool is_above = stands_on_it(above);
  if (is_above == stands_on_it(below))
    return std::nullopt;
  if (!is_above) {
    plane.coeffs() = -plane.coeffs();
    std::swap(above, below);
  }
  const bool is_seen_from_below =
      scan.viewpoint && !scan.is_side_guessed && plane.signedDistance(*scan.viewpoint) < 0;
  if (2 * below.size() > on.size() || is_seen_from_below)
    return std::nullopt;
  return Support{scan.shape->origin, plane, std::max(4.5F * deviation, 0.004F * scan.size),
                 1 - static_cast<float>(above.size()) / static_cast<float>(points.size())};
}

}  // namespace

std::optional<Support> findSupport(const Scan& scan) {
  constexpr std::size_t kPlanes = 3;  // The object's own faces may be larger.
  constexpr std::size_t kAttempts = 32;
  constexpr std::size_t kSurfels = 600;
  constexpr float kLeastShare = 0.12F;
  const float band = std::max(3 * scan.scatter, 0.01F * scan.size);
  Surfels left = scan.surfels.first(kSurfels);
  const float fewest = std::max(kLeastShare * static_cast<float>(left.size()), 20.F);
  for (std::size_t tried = 0; tried < kPlanes; ++tried) {
    Points most;
    for (std::size_t i = 0; i < std::min(kAttempts, left.size()); ++i) {
      const Points around = pointsOn({left.normals[i], left.points[i]}, left.points, 2 * band);
      if (Points on = pointsOn(planeThrough(around), left.points, band); on.size() > most.size())
        most = std::move(on);
    }
    if (static_cast<float>(most.size()) < fewest)
      break;
    const Plane plane = planeThrough(pointsOn(planeThrough(most), scan.surfels.points, band / 2));
    if (const std::optional<Support> support = supportAt(plane, scan, band))
      return support;
    const auto is_off = [&](std::uint32_t i) { return plane.absDistance(left.points[i]) >= band; };
    left = left.subset(std::views::iota(0U, static_cast<std::uint32_t>(left.size())) |
                       std::views::filter(is_off) | std::ranges::to<std::vector>());
  }
  return std::nullopt;
}

Shape withoutSupport(Shape shape, const Support& support) {
  const auto is_support = [&](std::size_t i) { return support.has(shape, i); };
  shape.texels.clear();
  if (shape.isMesh()) {
    std::erase_if(shape.triangles,
                  [&](const Triangle& face) { return std::ranges::all_of(face, is_support); });
    return shape;
  }
  for (const std::size_t i :
       std::views::iota(0UZ, shape.points.size()) | std::views::filter(is_support))
    shape.points[i].setConstant(std::numeric_limits<float>::quiet_NaN());
  return shape;
}

}  // namespace shapeseek
