#include "decision/damage.h"

#include <shapeseek/common/statistics.h>

#include <ranges>

#include "decision/absence.h"
#include "decision/decision.h"
#include "decision/inputs.h"
#include "decision/strain.h"
#include "registration/exact_alignment.h"

namespace shapeseek {
namespace {

// The patches of one kind. Lengths are in the scan's sizes, and areas are shares of the scan.
struct PatchMeasures {
  float share = 0;
  float largest = 0;
  float depth = 0;     // Of the deepest.
  float parallel = 0;  // The share of their points that face the way their feet do.
};

struct ExactMeasures {
  float spread = 0;
  float noise = 0;
  float sagitta = 0;
  float mean = 0;  // Of the distances that are about as small as noise: a scanner swells a part.
  // Sunken, raised and standing out, at a fine tolerance and at a coarse one.
  std::array<std::array<PatchMeasures, 3>, 2> patches{};
  StrainMeasures strain;
  float absent = 0;
  float absent_height = 0;
  float unscanned = 0;
  float fracture = 0;
};

std::array<PatchMeasures, 3> measureKinds(const DeviationMap& map, const Points& normals,
                                          float tolerance, float radius, float size) {
  std::array<PatchMeasures, 3> kinds{};
  const float each = 1 / static_cast<float>(normals.size());
  for (const DeviationMap::Patch& patch : map.patchesBeyond(tolerance)) {
    PatchMeasures& kind = kinds[patch.depth < 0 ? 0 : standsOut(patch, radius) ? 2 : 1];
    const float share = each * static_cast<float>(patch.points.size());
    kind.share += share;
    kind.largest = std::max(kind.largest, share);
    kind.depth = std::max(kind.depth, std::abs(patch.depth) / size);
    for (const std::uint32_t i : patch.points)
      kind.parallel += std::abs(normals[i].dot(map.feet()[i].normal)) > 0.97F ? each : 0;
  }
  for (PatchMeasures& kind : kinds)
    kind.parallel /= kind.share + 2 * each;
  return kinds;
}

ExactMeasures measureExactly(const Scan& scan, const VerifiedHypothesis& verified,
                             const SignedSurface& solid) {
  constexpr std::size_t kNeighbours = 7;
  constexpr float kLeastSpread = 2e-4F;  // In sizes. Nothing is made or scanned more exactly.
  const Hypothesis& hypothesis = verified.hypothesis;
  const Alignment& pose = hypothesis.model_from_scan;
  const float size = pose.scale * scan.size;
  const Surfels placed = pose.apply(scan.surfels, scan.surfels.size());
  const DeviationMap map(placed.points, solid, kNeighbours);
  const float spread = std::max(map.spread(), kLeastSpread * size);

  ExactMeasures measures;
  measures.spread = spread / size;
  measures.noise = map.noise() / size;
  for (const SignedSurface::Foot& foot : map.feet()) {
    measures.sagitta += foot.sagitta / size / static_cast<float>(placed.size());
    measures.mean += std::clamp(foot.distance / spread, -2.F, 2.F) / placed.size();
  }
  const float radius = verified.model.radius * size;
  measures.patches = {measureKinds(map, placed.normals, 2.5F * spread, radius, size),
                      measureKinds(map, placed.normals, 6 * spread, radius, size)};
  measures.strain = measureStrain(pairExactly(solid, placed.first(512)), size, 0.04F * size);

  const Absence absence = findAbsence(scan, solid, hypothesis.surface->surfels(), pose, 3 * spread);
  for (const float height : absence.heights) {
    measures.absent += height > 0 ? 1.F / absence.heights.size() : 0;
    measures.absent_height = std::max(measures.absent_height, height / size);
  }
  measures.unscanned = absence.unscanned;
  measures.fracture = absence.fracture;
  return measures;
}

void addExact(const ExactMeasures& exact, Inputs& inputs) {
  for (const float length : {exact.spread, exact.noise, exact.sagitta})
    inputs.addLog(length, 3e-4);
  inputs.add(exact.mean);
  for (const PatchMeasures& kind : exact.patches | std::views::join) {
    inputs.addShare(kind.share);
    inputs.addShare(kind.largest);
    inputs.addLog(kind.depth, 0.003);
    inputs.addLog(kind.depth / (exact.spread + 1e-4F), 3);
    inputs.add(kind.parallel);
  }
  inputs.addLog(exact.strain.stretch, 0.002);
  inputs.add(exact.strain.stretch_gain);
  for (const float share : {exact.absent, exact.unscanned, exact.fracture})
    inputs.addShare(share);
  inputs.addLog(exact.absent_height, 0.03);
}

}  // namespace

bool isPrecise(const Scan& scan, const VerifiedHypothesis& verified) {
  constexpr float kMostNoise = 0.006F;  // In sizes. More would cost other scans time for nothing.
  return scan.mesh || std::min(verified.scan.scatter, verified.residual.least) < kMostNoise;
}

bool standsOut(const DeviationMap::Patch& patch, float model_radius) {
  constexpr float kHighestBump = 0.07F;  // In radii.
  return patch.depth > kHighestBump * model_radius;
}

Matrix damageInputs(const Scan& scan, std::span<const VerifiedHypothesis> decided,
                    const SignedSurface* solid) {
  const Matrix own = inputsOf(decided);
  Inputs inputs;
  for (const float value : std::span(own.row(0), own.cols()))
    inputs.add(value);
  inputs.add(scan.mesh ? 1 : 0);
  inputs.add(solid != nullptr ? 1 : 0);
  addExact(solid != nullptr ? measureExactly(scan, decided[0], *solid) : ExactMeasures(), inputs);
  return inputs.row();
}

}  // namespace shapeseek
