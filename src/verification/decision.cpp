#include <shapeseek/verification/decision.h>

namespace shapeseek {
namespace {

// Nothing is off the model but noise. Few parts are that alike, so a small piece suffices.
bool fitsTightly(const Finding& finding) {
  const Evidence& evidence = finding.evidence;
  return evidence.residual <= 0.88 * evidence.noise && evidence.explained >= 0.96 &&
         evidence.foreign + evidence.misfit <= 0.0015 && evidence.violated <= 0.012;
}

// The share of the scan that may be in patches. A sensor that bends surfaces bends edges more;
// under a clean one, every patch counts.
double leewayOf(const Finding& finding) {
  return std::clamp(0.015 * (finding.warp - 0.9), 0.0015, 0.012);
}

// What is off the model can be the sensor's fault, a fixture or a table.
bool fitsLoosely(const Finding& finding) {
  const Evidence& evidence = finding.evidence;
  const double leeway = leewayOf(finding);
  // Something foreign goes on away from the model. What stays close to it is part of the object.
  const double close = evidence.foreign - finding.distant;
  return evidence.residual <= 1.15 * evidence.noise && evidence.explained >= 0.5 &&
         evidence.misfit <= leeway + 0.01 * finding.distant && close <= leeway + finding.distant &&
         evidence.violated <= 0.03;
}

// Of the view, given the model. An occluder seldom ends just where a smaller model would, so a
// complete view counts extra.
float logOddsOfView(const Evidence& evidence) {
  constexpr double kPerLogCoverage = 2.5;
  constexpr double kForCompleteView = 4;
  constexpr double kPerViolation = 80;
  const double incomplete = std::clamp((0.95 - evidence.covered) / 0.15, 0., 1.);
  return static_cast<float>(kPerLogCoverage * std::log(std::max(evidence.covered, 0.02)) -
                            kForCompleteView * incomplete - kPerViolation * evidence.violated);
}

Eigen::ArrayXf closeness(const Finding& finding, float width) {
  const Eigen::Map<const Eigen::ArrayXf> distances(
      finding.distances.data(), static_cast<Eigen::Index>(finding.distances.size()));
  return (1 + (distances / width).square()).square().inverse();
}

}  // namespace

Support supportOf(const Finding& finding) {
  // How much of the model must be covered. Without a sensor position that counts its far side too.
  struct Coverage {
    double if_tight, if_loose, if_attached;
  };
  const Coverage enough = finding.has_view ? Coverage{0.35, 0.5, 0.85} : Coverage{0.2, 0.45, 0.7};
  const Evidence& evidence = finding.evidence;
  if (fitsTightly(finding))
    return evidence.covered >= enough.if_tight ? Support::kSure : Support::kPossible;
  if (!fitsLoosely(finding) || evidence.covered < 0.35 + finding.distant)
    return Support::kNone;
  // A stored model may be only a part of a stranger, so with more attached it must be seen whole.
  const bool has_attachment = finding.distant > 2.5 * leewayOf(finding);
  const bool is_covered =
      evidence.covered >= (has_attachment ? enough.if_attached : enough.if_loose);
  return is_covered && evidence.residual <= 1.1 * evidence.noise ? Support::kSure
                                                                 : Support::kPossible;
}

bool standsInScene(const Finding& finding) {
  const Evidence& evidence = finding.evidence;
  return evidence.residual <= 1.2 * evidence.noise &&
         evidence.misfit <= 0.05 * evidence.explained && evidence.violated <= 0.06 &&
         evidence.covered >= 0.35;
}

std::size_t rankFindings(std::vector<Finding>& findings) {
  constexpr float kLeastUncertainty = 0.003F;  // From ICP's last step, and the models' discs.
  constexpr float kUncertaintyPerWarp = 0.014F;
  constexpr float kDecisiveLogOdds = 3;
  constexpr float kPointsPerSample = 16;  // Neighbours share their noise.
  constexpr double kFarWorse = 1.4;       // No bend explains a residual so much larger.
  if (findings.empty())
    return 0;

  const Finding& closest = *std::max_element(
      findings.begin(), findings.end(), [](auto& a, auto& b) { return a.agreement < b.agreement; });
  const float width = 0.85F * closest.tolerance;
  const float uncertainty =
      kLeastUncertainty + kUncertaintyPerWarp * std::clamp(closest.warp - 1.2F, 0.F, 2.F);
  for (Finding& finding : findings) {
    finding.hypothesis.score =
        std::max(0.F, closeness(finding, width).mean() +
                          uncertainty * std::max(logOddsOfView(finding.evidence), -20.F));
  }
  std::stable_sort(findings.begin(), findings.end(), [](const Finding& a, const Finding& b) {
    return a.hypothesis.score > b.hypothesis.score;
  });

  // A paired test: the noise that both fits share cancels.
  const Eigen::ArrayXf best = closeness(findings[0], width);
  std::size_t tied = 1;
  for (std::size_t i = 1; i < findings.size(); ++i) {
    const float chance = std::sqrt((best - closeness(findings[i], width)).square().mean() *
                                   kPointsPerSample / static_cast<float>(best.size()));
    if (findings[i].evidence.residual < kFarWorse * findings[0].evidence.residual &&
        findings[0].hypothesis.score - findings[i].hypothesis.score <
            std::hypot(kDecisiveLogOdds * uncertainty, chance))
      tied = i + 1;
  }
  return tied;
}

bool isSamePlace(const Finding& one, const Finding& other, const DenseModel& model) {
  constexpr float kDetail = 0.03F;  // In radii: a smaller shift is the error of alignment.
  const Alignment& pose = one.hypothesis.model_from_scan;
  const Alignment motion = pose * other.hypothesis.model_from_scan.inverse();
  const Surfels moved = motion.apply(one.hypothesis.outline->surfels(), 512);
  const float tolerance = std::max(1.5F * one.tolerance * pose.scale, kDetail * model.radius());
  // A scanned model is itself uneven, so a little may move a little. A handle moves far.
  return model.shareOff(moved, tolerance) <= 0.06F &&
         model.shareOff(moved, 1.5F * tolerance) <= 0.008F;
}

}  // namespace shapeseek
