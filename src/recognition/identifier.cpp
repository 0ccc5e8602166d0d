#include <shapeseek/common/parallel.h>
#include <shapeseek/recognition/identifier.h>

#include "recognition/identifier_stages.h"

namespace shapeseek {

Identifier::Identifier(Collection::ConstPtr models)
    : stages_(std::make_unique<const Stages>(std::move(models))) {}
Identifier::~Identifier() = default;

Identification Identifier::identify(const Shape& shape, const IdentifyOptions& options) const {
  const ladder::Sample scan = ladder::sampleScan(shape);
  std::vector<Hypothesis> hypotheses =
      stages_->propose(scan, stages_->admittedBy(options.filter), options.any_scale);
  hypotheses =
      racePoses(scan.surfels, std::move(hypotheses), {scan.surface.noise, options.any_scale});
  while (hypotheses.size() > 1 && hypotheses.back().score < 0.75F * hypotheses[0].score)
    hypotheses.pop_back();
  const ScanExaminer examiner(scan.surface, scan.surfels);
  std::vector<Finding> findings(hypotheses.size());
  parallelFor(findings.size(), [&](std::size_t i) {
    findings[i] = examiner.examine(hypotheses[i], *stages_->denseModel(hypotheses[i].model),
                                   options.any_scale);
  });
  std::stable_sort(findings.begin(), findings.end(),
                   [](auto& a, auto& b) { return a.hypothesis.score > b.hypothesis.score; });

  Identification answer;
  for (const Finding& finding : findings) {
    const Shape& model = stages_->denseModel(finding.hypothesis.model)->shape();
    const Alignment back = finding.hypothesis.model_from_scan.inverse();
    Recognition result;
    result.model = stages_->models().models()[finding.hypothesis.model].name;
    result.score = finding.hypothesis.score;
    result.evidence = finding.evidence;
    result.scale = back.scale * model.unit.value_or(1) / shape.unit.value_or(1);
    Pose pose(Eigen::Quaterniond(back.rotation.cast<double>()).normalized());
    pose.translation() = scan.surface.shape->origin +
                         back.translation.cast<double>() / shape.unit.value_or(1) -
                         result.scale * (pose.linear() * model.origin);
    result.scan_from_model = pose;
    answer.results.push_back(result);
  }
  answer.match = !findings.empty() && findings[0].evidence.explained > 0.9;
  return answer;
}

}  // namespace shapeseek
