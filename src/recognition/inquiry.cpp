#include "recognition/inquiry.h"

#include <shapeseek/common/parallel.h>
#include <shapeseek/geometry/sampling.h>

namespace shapeseek {
namespace {

std::optional<RangeView> viewOf(const Surface& scan) {
  if (!scan.viewpoint)
    return std::nullopt;
  return RangeView(scan.points, *scan.viewpoint, scan.spacing, 2 * scan.spacing);
}

ScanNoise noiseOf(const Surface& scan) {
  const float range = scan.viewpoint ? (*scan.viewpoint - scan.centre).norm() : 0;
  return ScanNoise::estimate(scan.noise, scan.spread, range);
}

}  // namespace

Inquiry::Inquiry(const Identifier::Stages& stages, const ladder::Sample& scan, bool any_scale,
                 const Deadline& deadline)
    : stages_(stages),
      scan_(scan),
      any_scale_(any_scale),
      deadline_(deadline),
      view_(viewOf(scan.surface)),
      examiner_(scan.surfels, noiseOf(scan.surface), view_ ? &*view_ : nullptr) {}

void Inquiry::consider(std::vector<Hypothesis> hypotheses) {
  constexpr float kClose = 0.85F;  // A hypothesis that races worse than this cannot catch up.
  hypotheses = racePoses(scan_.surfels, std::move(hypotheses),
                         {scan_.surface.noise, any_scale_, 1, [&] { return deadline_.hasCome(); }});
  if (!hypotheses.empty())
    best_in_race_ = std::max(best_in_race_, hypotheses[0].score);
  while (!hypotheses.empty() && hypotheses.back().score < kClose * best_in_race_)
    hypotheses.pop_back();
  examine(std::move(hypotheses));
}

void Inquiry::examine(std::vector<Hypothesis> hypotheses) {
  std::vector<std::optional<Finding>> examined(hypotheses.size());
  parallelFor(hypotheses.size(), [&](std::size_t i) {
    if ((i > 0 || !findings_.empty()) && deadline_.hasCome())
      return;
    Hypothesis& hypothesis = hypotheses[i];
    const std::shared_ptr<const DenseModel> model = stages_.denseModel(hypothesis.model);
    hypothesis.model_from_scan = examiner_.align(hypothesis.model_from_scan, *model, any_scale_);
    examined[i] = examiner_.weigh(hypothesis, *model);
  });

  for (std::optional<Finding>& finding : examined) {
    if (finding)
      findings_.push_back(std::move(*finding));
  }
  findings_ = stages_.distinctPlaces(std::move(findings_));
}

// Only a scan that seems free of any fault is held to its finest detail.
void Inquiry::lookCloser() {
  constexpr std::size_t kClosePoints = 8000;
  constexpr float kAttachment = 0.01F;  // Its foot would count as a blemish.
  const Shape& scan = *scan_.surface.shape;
  if (support() != Support::kSure || scan.isMesh() || scan.points.size() < 2 * scan_.surfels.size())
    return;
  Finding& best = findings_[0];
  if (best.isClean() && best.distant < kAttachment && !best.blemishes) {
    Random random(0);
    examiner_.lookCloser(best, *stages_.denseModel(best.hypothesis.model),
                         thinnedTo(scan.points, kClosePoints, random));
  }
}

Support Inquiry::support() const {
  return findings_.empty() ? Support::kNone : supportOf(findings_[0]);
}

Identification Inquiry::conclude() {
  constexpr double kNearlyExplained = 0.9;
  lookCloser();
  if (support() != Support::kNone ||
      (!findings_.empty() && findings_[0].evidence.explained > kNearlyExplained)) {
    examine(stages_.alternativesTo(findings_[0], examiner_));
    lookCloser();
  }

  const std::size_t tied = rankFindings(findings_);
  Identification answer;
  answer.match = support() == Support::kSure && tied == 1;
  answer.ambiguous = support() != Support::kNone && !answer.match;
  for (const Finding& finding : findings_) {
    const bool is_verified = support() != Support::kNone && answer.results.size() < tied;
    answer.results.push_back(stages_.recognitionOf(finding, *scan_.surface.shape, is_verified));
  }
  return answer;
}

}  // namespace shapeseek
