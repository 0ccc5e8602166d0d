#include "inspection/gauge.h"

#include <shapeseek/common/statistics.h>
#include <shapeseek/geometry/sampling.h>
#include <shapeseek/storage/geometry_codec.h>

#include <ranges>

#include "decision/absence.h"
#include "decision/damage.h"
#include "geometry/measured_points.h"
#include "inspection/coverage.h"

namespace shapeseek {
namespace {

using Kind = SurfaceRegion::Kind;

// From the model's working coordinates back to the files'.
class Frames {
 public:
  explicit Frames(const Gauge& gauge)
      : scan_(*gauge.scan.shape),
        model_(gauge.model.shape()),
        scan_from_model_(gauge.model_from_scan.inverse()) {}

  // The scan's units in one of the model's working coordinates.
  double factor() const { return scan_from_model_.scale / scan_.unit.value_or(1); }

  SurfaceRegion region(Kind kind, const Eigen::Vector3f& place, float area, float depth) const {
    return {kind, scan_.origin + (scan_from_model_ * place).cast<double>() / scan_.unit.value_or(1),
            model_.origin + place.cast<double>() / model_.unit.value_or(1),
            area * factor() * factor(), depth * factor()};
  }

 private:
  const Shape& scan_;
  const Shape& model_;
  Alignment scan_from_model_;
};

// The surface's points in the model's working coordinates. Those of a mesh that was thinned are
// followed by samples of its triangles.
Points placedPoints(const Gauge& gauge, const Shape& surface) {
  constexpr std::size_t kFewestSamples = 20'000;
  Points points = surface.points;
  if (surface.isMesh() && !hasDenseVertices(surface)) {
    Random random(0);
    points.append_range(
        sampleMesh(surface, std::max(2 * points.size(), kFewestSamples), random).points);
  }
  for (Eigen::Vector3f& point : points)
    point = gauge.model_from_scan * gauge.scan.working(surface, point);
  return points;
}

// A bump runs along the model's faces, and so does the end of a longer part, or squarely to them.
// Clay and fixtures stand high, at all angles.
bool isForeign(const DeviationMap::Patch& patch, const DeviationMap& map, const Gauge& gauge) {
  constexpr std::size_t kSamples = 200;
  if (!standsOut(patch, gauge.model.radius()))
    return false;
  const Surfels placed = gauge.model_from_scan.apply(gauge.scan.surfels, gauge.scan.surfels.size());
  const KdTree tree(placed.points);
  const auto sample = patch.points | std::views::stride(patch.points.size() / kSamples + 1);
  const auto is_of_part = [&](std::uint32_t i) {
    const Eigen::Vector3f& normal = placed.normals[tree.nearest(map.points()[i]).index];
    const float cosine = std::abs(normal.dot(map.feet()[i].normal));
    return cosine > 0.7F || (gauge.differs && cosine < 0.1F);
  };
  return 5 * std::ranges::count_if(sample, is_of_part) < 3 * std::ranges::ssize(sample);
}

// `own` are the points that are not foreign.
void addStatistics(const DeviationMap& map, const std::vector<std::uint32_t>& own, float tolerance,
                   const Gauge& gauge, Deviation& deviation) {
  constexpr std::size_t kSamples = 5000;
  const double factor = Frames(gauge).factor();
  const double each = 1 / static_cast<double>(std::max(own.size(), 1UZ));
  std::size_t within = 0;
  for (const std::uint32_t i : own) {
    deviation.rms += each * std::pow(map.feet()[i].distance * factor, 2);
    within += std::abs(map.feet()[i].distance) <= tolerance ? 1 : 0;
  }
  deviation.rms = std::sqrt(deviation.rms);
  deviation.within = each * static_cast<double>(within);

  std::vector<float> sagittas;
  std::vector<float> smoothed;
  for (const std::uint32_t i : own | std::views::stride(own.size() / kSamples + 1)) {
    sagittas.push_back(map.feet()[i].sagitta);
    if (const float one = map.smoothedAt(i); std::abs(one) <= tolerance + sagittas.back())
      smoothed.push_back(one);
  }
  std::vector<double> extremes;
  if (!smoothed.empty())
    extremes = {factor * quantile(smoothed, 0), factor * quantile(smoothed, 1)};
  extremes.append_range(deviation.regions | std::views::transform(&SurfaceRegion::depth));
  deviation.min = quantile(extremes, 0);
  deviation.max = quantile(extremes, 1);
  deviation.tolerance = factor * tolerance;
  deviation.noise = factor * map.spread();
  deviation.facet_error =
      factor * (quantile(sagittas, 0.95) + kGeometryError * 2 * gauge.model.radius());
}

void addGaps(const DeviationMap& map, const std::vector<std::uint32_t>& own, float tolerance,
             const Gauge& gauge, Deviation& deviation) {
  constexpr std::size_t kMostFeet = 100'000;
  Random random(0);
  Surfels feet;
  for (const std::uint32_t i :
       own.size() > kMostFeet ? select(own, thinnedIndices(own.size(), kMostFeet, random)) : own) {
    feet.points.push_back(map.feet()[i].point);
    feet.normals.push_back(map.feet()[i].normal);
  }
  const Coverage coverage(gauge.model, feet);
  const std::vector<float> heights =
      gauge.differs
          ? findAbsence(gauge.scan, gauge.solid, coverage.surface, gauge.model_from_scan, tolerance)
                .heights
          : std::vector<float>(coverage.surface.size());
  std::vector<std::uint32_t> absent;
  std::vector<std::uint32_t> unscanned;
  for (const std::uint32_t i : coverage.uncovered)
    (heights[i] > 0 ? absent : unscanned).push_back(i);

  const Frames frames(gauge);
  for (const auto& [place, area, height] : coverage.gaps(absent, heights))
    deviation.regions.push_back(frames.region(Kind::kBrokenOff, place, area, -height));
  for (const auto& [place, area, height] : coverage.gaps(unscanned, heights))
    deviation.unscanned.push_back(frames.region(Kind::kUnscanned, place, area, 0));
  deviation.scanned = 1 - static_cast<double>(coverage.uncovered.size()) /
                              static_cast<double>(coverage.surface.size());
}

}  // namespace

Deviation Gauge::measure(Shape surface, std::optional<double> tolerance) const {
  constexpr std::size_t kNeighbours = 13;  // A smaller flaw is an outlier.
  constexpr float kSpreads = 4;
  constexpr float kLeastTolerance = 2e-4F;  // In radii. Storage alone errs by a seventh of that.
  constexpr std::size_t kMostRegions = 100;
  const Frames frames(*this);
  DeviationMap map(placedPoints(*this, surface), solid, kNeighbours);
  map.confirmSagittas();
  const float limit = tolerance
                          ? static_cast<float>(*tolerance / frames.factor())
                          : std::max(kSpreads * map.spread(), kLeastTolerance * model.radius());

  Deviation deviation;
  for (const SignedSurface::Foot& foot : map.feet())
    deviation.distances.push_back(static_cast<float>(foot.distance * frames.factor()));
  for (const DeviationMap::Patch& patch : map.patchesBeyond(limit)) {
    const Kind kind = isForeign(patch, map, *this) ? Kind::kForeign
                      : patch.depth < 0            ? Kind::kMissing
                                                   : Kind::kSurplus;
    (kind == Kind::kForeign ? deviation.foreign : deviation.regions)
        .push_back(frames.region(kind, map.points()[patch.peak], patch.area, patch.depth));
    for (std::size_t i = 0; kind == Kind::kForeign && i < patch.points.size(); ++i)
      deviation.distances[patch.points[i]] = std::numeric_limits<float>::quiet_NaN();
  }
  std::vector<std::uint32_t> own;
  for (std::uint32_t i = 0; i < deviation.distances.size(); ++i) {
    if (!std::isnan(deviation.distances[i]))
      own.push_back(i);
  }
  addStatistics(map, own, limit, *this, deviation);
  addGaps(map, own, limit, *this, deviation);

  for (auto* regions : {&deviation.regions, &deviation.foreign, &deviation.unscanned}) {
    std::ranges::stable_sort(*regions, std::greater(), &SurfaceRegion::area);
    regions->resize(std::min(regions->size(), kMostRegions));
  }
  deviation.distances.resize(surface.points.size());
  deviation.surface = std::move(surface);
  return deviation;
}

}  // namespace shapeseek
