#include "identification/inquiry.h"

#include <shapeseek/common/parallel.h>
#include <shapeseek/geometry/sampling.h>

#include <numeric>
#include <utility>

namespace shapeseek {
namespace {

constexpr double kNearlyExplained = 0.9;  // Such a finding is worth more work.

// Where a sensor would have stood to see all of the scan on the model's outside, if anywhere.
std::optional<Eigen::Vector3f> likelyViewpoint(const Surfels& scan, const Hypothesis& placed) {
  constexpr float kUsualRange = 14;  // In spreads.
  const Surfels moved = placed.model_from_scan.apply(scan, 256);
  const Points outward = select(placed.outline->surfels().normals,
                                placed.outline->nearest(moved, SurfelList::kMostSurfels, 0));
  const Eigen::Vector3f side =
      std::accumulate(outward.begin(), outward.end(), Eigen::Vector3f(0, 0, 0)).normalized();
  const std::size_t averted = std::count_if(
      outward.begin(), outward.end(), [&](const auto& normal) { return normal.dot(side) < -0.1F; });
  if (7 * averted > outward.size())  // At edges, some of the nearest normals are another face's.
    return std::nullopt;
  return scan.centre() +
         kUsualRange * scan.spread() * (placed.model_from_scan.rotation.transpose() * side);
}

}  // namespace

Inquiry::Inquiry(const Identifier::Stages& stages, const ladder::Sample& scan, bool any_scale,
                 const Deadline& deadline)
    : stages_(stages), scan_(scan), any_scale_(any_scale), deadline_(deadline) {
  lookFrom(scan.surface.viewpoint);
}

void Inquiry::lookFrom(const std::optional<Eigen::Vector3f>& viewpoint) {
  const Surface& surface = scan_.surface;
  if (viewpoint)
    view_.emplace(surface.points, *viewpoint, surface.spacing, 2 * surface.spacing);
  const float range = viewpoint ? (*viewpoint - surface.centre).norm() : 0;
  examiner_.emplace(scan_.surfels, ScanNoise::estimate(surface.noise, surface.spread, range),
                    view_ ? &*view_ : nullptr);
}

// A camera's cloud that was moved to another frame has lost its sensor, but a fitting model tells
// which side it was seen from. Only a bent scan needs that, to have its faults forgiven.
void Inquiry::recoverView() {
  if (view_ || findings_.empty() || support() == Support::kSure || findings_[0].warp < 1.2F ||
      findings_[0].evidence.explained < kNearlyExplained)
    return;
  const auto viewpoint = likelyViewpoint(scan_.surfels, findings_[0].hypothesis);
  if (!viewpoint)
    return;
  lookFrom(viewpoint);
  std::vector<Hypothesis> hypotheses;
  for (const Finding& finding : std::exchange(findings_, {}))
    hypotheses.push_back(finding.hypothesis);
  examine(hypotheses);
}

void Inquiry::consider(std::vector<Hypothesis> hypotheses) {
  RaceOptions race{scan_.surface.noise, any_scale_};
  race.score_to_beat = best_in_race_;
  race.must_stop = [&] { return deadline_.hasCome(); };
  hypotheses = racePoses(scan_.surfels, std::move(hypotheses), race);
  if (!hypotheses.empty())
    best_in_race_ = std::max(best_in_race_, hypotheses[0].score);
  examine(hypotheses);
}

void Inquiry::examine(const std::vector<Hypothesis>& hypotheses) {
  std::vector<std::optional<Finding>> examined(hypotheses.size());
  parallelFor(hypotheses.size(), [&](std::size_t i) {
    if ((i > 0 || !findings_.empty()) && deadline_.hasCome())
      return;
    examined[i] =
        examiner_->examine(hypotheses[i], *stages_.denseModel(hypotheses[i].model), any_scale_);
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
    examiner_->lookCloser(best, *stages_.denseModel(best.hypothesis.model),
                          thinnedTo(scan.points, kClosePoints, random));
  }
}

// A twin that has come to rest just beside its place would lose, and leave the other a match.
void Inquiry::retryRunnerUp() {
  constexpr double kAllButAnEdge = 0.97;
  if (!isExact())
    return;
  const Finding& best = findings_[0];
  const auto other = std::find_if(findings_.begin(), findings_.end(), [&](const Finding& finding) {
    return finding.hypothesis.model != best.hypothesis.model;
  });
  if (other != findings_.end() && other->evidence.explained > kAllButAnEdge &&
      other->evidence.explained < best.evidence.explained)
    examine(examiner_->alternatives(*other, *stages_.denseModel(other->hypothesis.model), {}));
}

Support Inquiry::support() const {
  return findings_.empty() ? Support::kNone : supportOf(findings_[0]);
}

bool Inquiry::isExact() const { return support() == Support::kSure && fitsTightly(findings_[0]); }

Identification Inquiry::conclude() {
  recoverView();
  lookCloser();
  if (support() != Support::kNone ||
      (!findings_.empty() && findings_[0].evidence.explained > kNearlyExplained)) {
    examine(stages_.alternativesTo(findings_[0], *examiner_));
    retryRunnerUp();
    lookCloser();
  }

  const std::size_t tied = rankFindings(findings_);
  Identification answer;
  answer.match = support() == Support::kSure && tied == 1;
  answer.ambiguous = support() != Support::kNone && !answer.match;
  answer.rivals = answer.ambiguous ? tied - 1 : 0;
  for (const Finding& finding : findings_) {
    const bool is_verified = support() != Support::kNone && answer.results.size() < tied;
    answer.results.push_back(stages_.recognitionOf(finding, *scan_.surface.shape, is_verified));
  }
  return answer;
}

}  // namespace shapeseek
