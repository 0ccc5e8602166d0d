#include "decision/pose_meter.h"

#include <shapeseek/common/statistics.h>

#include <ranges>

#include "decision/growth.h"
#include "decision/strain.h"
#include "registration/exact_alignment.h"
#include "registration/other_places.h"

namespace shapeseek {
namespace {

ScanMeasures measureScan(const Scan& scan) {
  const Surfels few = scan.surfels.first(512);
  const auto surfels = static_cast<float>(scan.surfels.size());
  return {.scatter = scan.scatter / scan.size,
          .grain = scan.grain,
          .resolution = scan.resolution / scan.size,
          .area = scan.surfels.area / (scan.size * scan.size),
          .surfels = surfels,
          .interior = static_cast<float>(std::ranges::count(scan.is_interior, true)) / surfels,
          .extents = lesserMoments(few.points, few.centre()),
          .bends = lesserMoments(few.normals, Eigen::Vector3f::Zero()),
          .is_view = scan.viewpoint.has_value(),
          .is_view_guessed = scan.is_side_guessed,
          .support = scan.support_share};
}

std::unique_ptr<const RangeView> viewFrom(const Scan& scan, const Eigen::Vector3f& eye) {
  return std::make_unique<const RangeView>(scan.measured, eye, scan.surfels.spacing(),
                                           2 * scan.resolution);
}

// The deviation of the points that are within `limit`, from their median distance. Foreign points
// farther away may be any number.
float deviationWithin(std::vector<float> distances, float limit) {
  std::erase_if(distances, [&](float distance) { return distance > limit; });
  return distances.empty() ? limit : 1.48F * quantile(std::move(distances), 0.5);
}

float shareBeyond(const std::vector<float>& distances, float limit) {
  return static_cast<float>(std::ranges::count_if(distances, [&](float d) { return d > limit; })) /
         static_cast<float>(std::max(distances.size(), 1UZ));
}

// The share of the model's outer surface that has a surfel of the scan nearby.
double shareSeen(const Hypothesis& hypothesis, const PointGrid& scan) {
  const std::vector<std::uint32_t> near = scan.nearest(
      hypothesis.model_from_scan.inverse().apply(hypothesis.surface->surfels(), 512).points);
  return 1 - static_cast<double>(std::ranges::count(near, PointGrid::kNone)) / near.size();
}

}  // namespace

PoseMeter::Cells::Cells(const Surfels& surfels, std::size_t surfels_per_cell)
    : count(surfels.size() / surfels_per_cell + 1) {
  const Surfels centred =
      Alignment{Eigen::Matrix3f::Identity(), -surfels.points[0]}.apply(surfels, surfels.size());
  of_surfel = SurfelList(centred.first(count)).nearest(centred, count, 0);
}

PoseMeter::PoseMeter(const Scan& scan, const SearchBreadth& breadth)
    : scan_(scan),
      measures_(measureScan(scan)),
      grid_(scan.surfels.points, 2.2F * scan.surfels.spacing()),
      small_cells_(scan.surfels, 8),
      large_cells_(scan.surfels, 64),
      view_(scan.viewpoint ? viewFrom(scan, *scan.viewpoint) : nullptr),
      opposite_view_(scan.is_side_guessed ? viewFrom(scan, scan.turnedOver().viewpoint.value())
                                          : nullptr) {
  measures_.breadth = breadth;
}

VerifiedHypothesis PoseMeter::measure(const Hypothesis& hypothesis, const DenseModel& model) const {
  const Alignment& pose = hypothesis.model_from_scan;
  const Correspondences pairs = model.pair(pose.apply(scan_.surfels, scan_.surfels.size()));
  VerifiedHypothesis verified;
  verified.hypothesis = hypothesis;
  verified.size = scan_.size;
  verified.scan = measures_;
  verified.model = {model.radius() / pose.scale / scan_.size,
                    model.noise() / pose.scale / scan_.size};
  verified.distances = pairs.distances();
  for (float& distance : verified.distances)
    distance /= pose.scale;
  measureDistances(verified);
  measureSmoothness(pairs, verified);
  measureNormals(pairs, verified);
  verified.strain = measureStrain(pairs, pose.scale * scan_.size, pose.scale * verified.tolerance);
  verified.outline = measureOutline(pose, model);

  Evidence& evidence = verified.evidence;
  evidence.covered = evidence.seen = shareSeen(hypothesis, grid_);
  std::optional<RangeView::Comparison> sight;
  if (const RangeView* view = viewOf(hypothesis)) {
    sight = view->compare(model, pose, verified.tolerance);
    verified.view = sight->shares;
    evidence.covered = verified.view.confirmed;
    evidence.violated =
        verified.view.violated / std::max(verified.view.confirmed + verified.view.violated, 1e-6F);
  }
  measurePatches(sight ? &*sight : nullptr, verified);
  // No other size mends a hopeless fit or betters a perfect one, so its time is spared.
  if (evidence.explained > 0.65 &&
      (evidence.explained < 0.99 || evidence.residual > evidence.noise))
    verified.growth = measureGrowth(scan_, model, pose);
  evidence.smooth = verified.residual.smooth * scan_.size;
  evidence.rough = verified.residual.rough * scan_.size;
  verified.leeway = leewayOf(verified.tolerance, verified.residual.smooth, scan_.size);
  evidence.firmness = verified.strain.firmness[0];
  evidence.outlined = verified.outline.ends;
  return verified;
}

float PoseMeter::plausibility(const Hypothesis& hypothesis, float tolerance) const {
  constexpr float kCoverageWeight = 0.1F;  // More would lose the objects that are partly hidden.
  if (!view_ || opposite_view_)
    return 1;
  const ViewMeasures shares = view_->glance(
      hypothesis.model_from_scan.inverse().apply(hypothesis.surface->surfels(), 64), 2 * tolerance);
  return std::pow(shares.confirmed + shares.hidden + 0.05F, kCoverageWeight);
}

// Of two possible sides, the sensor stood on that which the model's outside faces.
const RangeView* PoseMeter::viewOf(const Hypothesis& hypothesis) const {
  return opposite_view_ && facesAway(scan_, hypothesis) ? opposite_view_.get() : view_.get();
}

void PoseMeter::measureDistances(VerifiedHypothesis& verified) const {
  // Local planes follow part of the noise. Even a perfect scan differs by tessellation and wear.
  constexpr float kPerScatter = 1.4F;
  constexpr float kLeastNoise = 0.003F;  // In sizes, like the next two.
  constexpr float kNear = 0.12F;         // Farther points say nothing of the residual.
  constexpr float kMostBend = 0.025F;    // A sensor's systematic error, at its worst.
  constexpr float kDeviations = 3.5F;
  const float size = scan_.size;
  const std::vector<float>& distances = verified.distances;
  // Local planes take a fine tooth or a thin wall for noise. The distances cannot be less than it.
  const float least = intactSpread(distances) / size;
  const float scatter = std::min(std::hypot(measures_.scatter, verified.model.noise), 1.2F * least);
  const float noise = size * std::max(kPerScatter * scatter, kLeastNoise);
  const float residual = deviationWithin(distances, kNear * size);
  verified.evidence.noise = noise;
  verified.evidence.residual = residual;
  verified.tolerance = kDeviations * std::max(noise, std::min(residual, kMostBend * size));

  ResidualMeasures& measures = verified.residual;
  for (auto [share, sizes] : std::views::zip(measures.beyond_size, ResidualMeasures::kSizes))
    share = shareBeyond(distances, sizes * size);
  for (auto [share, noises] : std::views::zip(measures.beyond_noise, ResidualMeasures::kNoises))
    share = shareBeyond(distances, noises * noise);
  std::vector<float> interior;
  for (std::size_t i = 0; i < distances.size(); ++i) {
    if (scan_.is_interior[i])
      interior.push_back(distances[i]);
  }
  measures.least = least;
  measures.interior_off = shareBeyond(interior, verified.tolerance);
  measures.interior_far = shareBeyond(interior, 0.05F * size);
  measures.interior_residual = deviationWithin(std::move(interior), kNear * size) / size;
}

// Noise averages out within a cell. Another shape does not, and neither does a sensor's bias,
// which is as large in wide cells as in narrow ones.
void PoseMeter::measureSmoothness(const Correspondences& pairs,
                                  VerifiedHypothesis& verified) const {
  const float per_length = 1 / (verified.hypothesis.model_from_scan.scale * scan_.size);
  std::vector<Eigen::Vector4f> small(small_cells_.count, Eigen::Vector4f::Zero());
  std::vector<Eigen::Vector4f> large(large_cells_.count, Eigen::Vector4f::Zero());
  float squares = 0;
  float count = 1e-3F;
  for (std::size_t i = 0; i < verified.distances.size(); ++i) {
    if (verified.distances[i] > 1.5F * verified.tolerance)
      continue;
    const Eigen::Vector3f offset = per_length * pairs.offset(i);
    small[small_cells_.of_surfel[i]] += offset.homogeneous();
    large[large_cells_.of_surfel[i]] += offset.homogeneous();
    squares += offset.squaredNorm();
    ++count;
  }
  const auto variance_between = [&](const std::vector<Eigen::Vector4f>& sums) {
    float total = 0;
    for (const Eigen::Vector4f& sum : sums)
      total += sum.head<3>().squaredNorm() / std::max(sum.w(), 1.F);
    return total / count;
  };
  std::vector<float> means;
  means.reserve(small.size());
  for (const Eigen::Vector4f& sum : small)
    means.push_back(sum.head<3>().norm() / (sum.w() + 1));
  ResidualMeasures& measures = verified.residual;
  measures.smooth = std::sqrt(variance_between(small));
  measures.broad = std::sqrt(variance_between(large));
  measures.rough = std::sqrt(std::max(squares / count - measures.smooth * measures.smooth, 0.F));
  measures.peak = quantile(std::move(means), 0.98);
}

void PoseMeter::measureNormals(const Correspondences& pairs, VerifiedHypothesis& verified) const {
  float explained = 1;
  float interior = 1;
  ResidualMeasures& measures = verified.residual;
  for (std::size_t i = 0; i < verified.distances.size(); ++i) {
    if (verified.distances[i] > verified.tolerance)
      continue;
    const float cosine = std::abs(pairs.normal(i).dot(pairs.scan().normals[i]));
    ++explained;
    measures.crossed += cosine < 0.7F ? 1 : 0;
    if (scan_.is_interior[i]) {
      ++interior;
      measures.tilt += 1 - std::max(cosine, 0.7F);
    }
  }
  measures.crossed /= explained;
  measures.tilt /= interior;
}

OutlineMeasures PoseMeter::measureOutline(const Alignment& pose, const DenseModel& model) const {
  constexpr float kReach = 0.15F;  // In sizes.
  const float size = pose.scale * scan_.size;
  const Surfels outline = pose.apply(scan_.outline, 192);
  std::vector<float> gaps = gapsToEdges(outline, model.pairing(), kReach * size);
  std::erase_if(gaps, [](float gap) { return std::isinf(gap); });
  return {.ends = static_cast<float>(gaps.size()) / static_cast<float>(outline.size() + 1),
          .gap = quantile(gaps, 0.5) / size,
          .spread = (quantile(gaps, 0.75) - quantile(gaps, 0.25)) / size};
}

// Noise and flying pixels leave single points off the model. Another shape leaves whole patches.
void PoseMeter::measurePatches(const RangeView::Comparison* sight,
                               VerifiedHypothesis& verified) const {
  constexpr float kWear = 0.025F;  // In sizes: shallower patches are taken for wear.
  const float depth = std::max(verified.tolerance, kWear * scan_.size);
  const auto is_off = [&](std::size_t i) { return verified.distances[i] > depth; };
  std::vector<std::uint32_t> clumped;
  std::vector<bool> is_in_patch;
  std::vector<std::uint32_t> neighbours;
  for (const std::size_t i :
       std::views::iota(0UZ, scan_.surfels.size()) | std::views::filter(is_off)) {
    grid_.within(scan_.surfels.points[i], neighbours);
    if (const std::size_t off = std::ranges::count_if(neighbours, is_off); off >= 3) {
      clumped.push_back(i);
      is_in_patch.push_back(off >= 4 && 2 * off >= neighbours.size());
    }
  }

  // A patch that faces the way the model does continues its surface. A table meets it at an angle.
  const Hypothesis& hypothesis = verified.hypothesis;
  const Surfels& surface = hypothesis.surface->surfels();
  const Surfels moved =
      hypothesis.model_from_scan.apply(scan_.surfels.subset(clumped), clumped.size());
  const std::vector<std::uint32_t> nearest = hypothesis.surface->nearest(moved, 1024, 0);
  const float reach =
      hypothesis.model_from_scan.scale *
      std::max(0.08F * verified.model.radius * scan_.size, depth + 1.5F * scan_.surfels.spacing());
  const float each = 1 / measures_.surfels;
  Evidence& evidence = verified.evidence;
  for (std::size_t i = 0; i < clumped.size(); ++i) {
    const bool is_near = (moved.points[i] - surface.points[nearest[i]]).norm() <= reach;
    verified.residual.specks += is_near ? each : 0;
    if (!is_in_patch[i])
      continue;
    const bool is_misfit =
        is_near && (std::abs(surface.normals[nearest[i]].dot(moved.normals[i])) > 0.8F ||
                    (sight != nullptr && sight->hides(scan_.surfels.points[clumped[i]])));
    (is_misfit ? evidence.misfit : evidence.foreign) += each;
    const float height =
        surface.normals[nearest[i]].dot(moved.points[i] - surface.points[nearest[i]]);
    verified.residual.sunken += height < 0 ? each : 0;
    verified.residual.distant += is_near ? 0 : each;
  }
  evidence.explained = 1 - shareBeyond(verified.distances, depth);
}

}  // namespace shapeseek
