#include <shapeseek/geometry/cleaning.h>
#include <shapeseek/inspection/inspection.h>

#include "geometry/measured_points.h"
#include "identification/cut_out_answer.h"
#include "inspection/gauge.h"
#include "registration/exact_alignment.h"

namespace shapeseek {
namespace {

IdentifyOptions identifying(const InspectOptions& options, const StoredModels& models) {
  if (options.tolerance && !(*options.tolerance > 0 && std::isfinite(*options.tolerance)))
    throw UsageError("a tolerance is a length above 0");
  if (!(options.min_scanned >= 0 && options.min_scanned <= 1))
    throw UsageError("the share to be scanned is from 0 to 1");
  IdentifyOptions narrowed = options;  // NOLINT(cppcoreguidelines-slicing)
  narrowed.top = std::max(options.top, 1UZ);
  if (options.model) {
    if (!std::ranges::contains(models.collection().models(), *options.model, &ModelInfo::name))
      throw UsageError("no stored model is named '" + *options.model + "'");
    narrowed.filter = [name = *options.model](const ModelInfo& one) { return one.name == name; };
    narrowed.substitutes = 0;
  }
  return narrowed;
}

// A small table may not have kept the part from being identified, and is then still there.
std::optional<Support> tableUnder(const Reading& reading, const DenseModel& model) {
  if (reading.support)
    return reading.support;
  const Scan& scan = reading.scan;
  const std::optional<Support> support = findSupport(scan);
  if (!support)
    return std::nullopt;
  const VerifiedHypothesis& best = reading.found.verified[0];
  const Points on = pointsOn(support->plane, scan.surfels.points, support->clearance);
  const Alignment& pose = best.hypothesis.model_from_scan;
  const Surfels placed = pose.apply({on, Points(on.size(), support->plane.normal())}, on.size());
  return model.shareOff(placed, pose.scale * best.tolerance) > 0.5F ? support : std::nullopt;
}

Shape surfaceOf(const Shape& scan, const Reading& reading, const std::optional<Support>& table) {
  if (reading.scan.mesh && (reading.support || !table))
    return *reading.scan.mesh;
  const Shape clean = cleaned(table ? withoutSupport(scan, *table) : scan);
  return clean.isMesh() ? clean : measuredPoints(clean, clean.points.size());
}

}  // namespace

Inspection inspect(const Identifier& identifier, const Shape& scan, const InspectOptions& options) {
  const StoredModels& models = identifier.stages().models;
  auto [answer, reading] = answerCutOut(identifier.stages(), scan, identifying(options, models));
  Inspection inspection;
  static_cast<Identification&>(inspection) = std::move(answer);
  const bool is_named = inspection.match || inspection.differs || options.model;
  if (!is_named || inspection.cut_short || reading.found.verified.empty())
    return inspection;

  reading.alignExactly(models);
  VerifiedHypothesis& best = reading.found.verified[0];
  const std::shared_ptr<const DenseModel> model = models.dense(best.hypothesis.model);
  const std::shared_ptr<const SignedSurface> solid = models.solid(best.hypothesis.model);
  Alignment& pose = best.hypothesis.model_from_scan;
  pose = alignOnIntact(reading.scan, *solid, pose, reading.scan.surfels.size());
  inspection.results[0] = models.recognitionOf(best, *reading.scan.shape, true);

  const Deviation& deviation = inspection.deviation.emplace(
      Gauge{reading.scan, *model, *solid, pose, !inspection.match}.measure(
          surfaceOf(scan, reading, tableUnder(reading, *model)), options.tolerance));
  inspection.outcome = !deviation.regions.empty()                ? Outcome::kFail
                       : deviation.scanned < options.min_scanned ? Outcome::kIncomplete
                                                                 : Outcome::kPass;
  return inspection;
}

}  // namespace shapeseek
