#include <shapeseek/common/error.h>
#include <shapeseek/common/statistics.h>
#include <shapeseek/geometry/cleaning.h>
#include <shapeseek/geometry/cloud_statistics.h>
#include <shapeseek/geometry/sampling.h>
#include <shapeseek/geometry/scan.h>
#include <shapeseek/geometry/viewpoint.h>

#include <ranges>

#include "geometry/cloud_sample.h"
#include "geometry/measured_points.h"

namespace shapeseek {
namespace {

constexpr std::size_t kScanSurfels = 2000;  // More show finer detail, and take longer in each step.

// Turns the normals to the sensor or, in a scan of several views, to open space.
void orient(Scan& scan, std::vector<LocalPlane>& planes) {
  Surfels& surfels = scan.surfels;
  if (scan.viewpoint) {
    for (auto [point, normal] : std::views::zip(surfels.points, surfels.normals))
      normal *= std::copysign(1.F, normal.dot(*scan.viewpoint - point));
    return;
  }
  const float spacing = surfels.spacing();
  std::vector<std::size_t> sources = std::views::iota(0UZ, surfels.size()) |  //
                                     std::ranges::to<std::vector>();
  sources.append_range(orientByOpenness(surfels.points, surfels.normals, spacing));
  // A surfel's other side belongs where it does.
  std::vector<std::size_t> order = std::views::iota(0UZ, surfels.size()) |  //
                                   std::ranges::to<std::vector>();
  std::ranges::stable_sort(order, {}, [&](std::size_t i) { return sources[i]; });
  planes = select(planes, select(sources, order));
  surfels = {select(surfels.points, order), select(surfels.normals, order),
             static_cast<float>(order.size()) * spacing * spacing};
}

}  // namespace

void Scan::traceOutline(const std::vector<LocalPlane>& planes, float reach) {
  // On a straight edge, a point's neighbours have their mean this many reaches inside. That falls
  // off almost evenly to none at one reach from the edge.
  constexpr float kDriftAtEdge = 0.42F;
  constexpr float kLeastDrift = 0.24F;  // Chance gives less.
  const float flat = 2 * scatter + 0.03F * reach;
  outline = {};
  is_interior.clear();
  std::vector<float> grains;
  for (const auto& [point, plane] : std::views::zip(surfels.points, planes)) {
    const float drift = plane.drift.norm() / reach;
    is_interior.push_back(drift < kLeastDrift && plane.deviation < flat);
    if (is_interior.back())
      grains.push_back(1.48F * std::abs(plane.offset) / (plane.deviation + 1e-3F * reach));
    if (drift >= kLeastDrift) {
      outline.normals.emplace_back(-plane.drift.normalized());
      outline.points.emplace_back(point + 2 * reach * std::max(kDriftAtEdge - drift, 0.F) *
                                              outline.normals.back());
    }
  }
  grain = quantile(std::move(grains), 0.5);
}

Eigen::Vector3f Scan::working(const Shape& source, const Eigen::Vector3f& point) const {
  return (point + (source.origin - shape->origin).cast<float>()) *
         static_cast<float>(source.unit.value_or(1));
}

Scan Scan::turnedOver() const {
  Scan other = *this;
  other.viewpoint = 2 * surfels.centre() - viewpoint.value();
  for (Eigen::Vector3f& normal : other.surfels.normals)
    normal = -normal;
  return other;
}

Scan makeScan(const Shape& shape) {
  Random random(0);
  Scan scan;
  if (shape.isMesh())
    scan.mesh = std::make_shared<const Shape>(cleaned(shape));
  scan.shape = std::make_shared<const Shape>(
      inWorkingCoordinates(measuredPoints(scan.mesh ? *scan.mesh : shape)));
  scan.colored = workingColors(shape, scan.shape->origin, kScanSurfels);
  CloudSample sample = sampleCloud(scan.shape->points, kScanSurfels, random);
  checkEnoughSurface(sample.places.points.size());

  Surface surface;
  surface.points = std::move(sample.places.points);
  surface.spacing = sample.spacing;
  surface.radius = boundingSphere(surface.points).radius;
  const std::vector<std::size_t> order = coarseToFineOrder(surface);
  std::vector<LocalPlane> planes = select(sample.places.planes, order);
  scan.surfels = {select(surface.points, order),
                  planes | std::views::transform(&LocalPlane::normal) | std::ranges::to<Points>(),
                  static_cast<float>(order.size()) * sample.spacing * sample.spacing};
  scan.measured = std::move(sample.measured);
  scan.resolution = sample.resolution;
  scan.scatter = scatterOf(planes);
  scan.size = scan.surfels.spread();

  if (const auto viewpoint =
          findViewpoint(*scan.shape, scan.measured, scan.resolution).or_else([&] {
            return recoverViewpoint(scan.surfels);
          })) {
    scan.viewpoint = viewpoint->position;
    scan.is_side_guessed = !viewpoint->is_certain;
  }
  orient(scan, planes);
  scan.traceOutline(planes, sample.reach);
  return scan;
}

}  // namespace shapeseek
