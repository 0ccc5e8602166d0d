#include <shapeseek/decision/decision.h>

namespace shapeseek {
namespace {

// The share of the scan that may be in patches. A sensor that bends surfaces bends edges more;
// under a clean one, every patch counts.
double leewayOf(const Finding& finding) {
  return std::clamp(0.015 * (finding.warp - 0.9), 0.0015, 0.012);
}

// What is off the model can be the sensor's fault, a fixture or a table.
bool fitsLoosely(const Finding& finding) {
  const Evidence& evidence = finding.evidence;
  const double leeway = leewayOf(finding);
  // Something foreign goes on away from the model; what stays close is part of the object. A clean
  // scan has no small stray patches: they are a boss, or a face over the model's hole.
  const bool may_be_foreign = finding.distant > 0.02 || !finding.isClean();
  const double close = evidence.foreign - finding.distant;
  return evidence.residual <= 1.15 * finding.most_noise && evidence.explained >= 0.5 &&
         evidence.misfit <= leeway + 0.02 * std::max(finding.distant - 0.02, 0.) &&
         close <= leeway + (may_be_foreign ? finding.distant : 0) && evidence.violated <= 0.03;
}

// Of the view, given the model. An occluder seldom ends just where a smaller model would, so a
// complete view counts extra.
float logOddsOfView(const Evidence& evidence) {
  constexpr double kPerLogCoverage = 2.5;
  constexpr double kForCompleteView = 5;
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

// The least difference between two fits that counts. Even under a perfect scan, the discs that
// stand for a model leave gaps and blur its edges.
float resolutionOf(const Finding& finding) {
  constexpr float kGrain = 0.024F;  // In the model's radii.
  return std::max(finding.tolerance, kGrain * finding.radius);
}

// A sign test on the points that one finding explains well and the other not at all. It sees a
// small hole that a mean drowns. Under a sensor that bends surfaces, such points prove nothing.
bool explainsMore(const Finding& best, const Finding& other) {
  float won = 0;
  float lost = 0;
  for (std::size_t i = 0; i < best.distances.size(); ++i) {
    const auto [near, far] = std::minmax(best.distances[i], other.distances[i]);
    if (far > resolutionOf(best) && near < far / 2.5F)
      ++(near == best.distances[i] ? won : lost);
  }
  return best.isClean() && won - lost > 2.2F * std::sqrt(won + lost);
}

}  // namespace

bool fitsTightly(const Finding& finding) {
  const Evidence& evidence = finding.evidence;
  return evidence.residual <= 0.88 * evidence.noise && evidence.explained >= 0.96 &&
         evidence.foreign + evidence.misfit <= 0.0015 && evidence.violated <= 0.012;
}

Support supportOf(const Finding& finding) {
  // How much of the model must be covered. Without a sensor position that counts its far side too.
  struct Coverage {
    double if_tight, if_loose, if_attached;
  };
  const Coverage enough = finding.has_view ? Coverage{0.5, 0.5, 0.85} : Coverage{0.23, 0.4, 0.7};
  const Evidence& evidence = finding.evidence;
  constexpr std::size_t kMostBlemishes = 5;  // Flying pixels clump now and then.
  if (finding.blemishes > kMostBlemishes)
    return Support::kPossible;
  if (fitsTightly(finding))
    return evidence.covered >= enough.if_tight ? Support::kSure : Support::kPossible;
  if (!fitsLoosely(finding) || evidence.covered < 0.35 + finding.distant)
    return Support::kNone;
  // A stored model may be only a part of a stranger, so with more attached it must be seen whole.
  const bool has_attachment = finding.distant > 2.2 * leewayOf(finding);
  const bool is_covered =
      evidence.covered >= (has_attachment ? enough.if_attached : enough.if_loose);
  const double usual = (finding.has_view ? 1.1 : 0.9) * evidence.noise;
  return is_covered && evidence.residual <= usual ? Support::kSure : Support::kPossible;
}

std::size_t rankFindings(std::vector<Finding>& findings) {
  constexpr float kLeastUncertainty = 0.003F;  // From ICP's last step, and the models' discs.
  constexpr float kUncertaintyPerWarp = 0.014F;
  constexpr float kDecisiveLogOdds = 3;
  constexpr float kPointsPerSample = 16;  // Neighbours share their noise.
  constexpr float kFarWorse = 0.4F;  // Of the best fit's tolerance: no bend explains that residual.
  if (findings.empty())
    return 0;

  const Finding& closest = *std::max_element(
      findings.begin(), findings.end(), [](auto& a, auto& b) { return a.agreement < b.agreement; });
  const float width = 0.85F * resolutionOf(closest);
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
    if (!explainsMore(findings[0], findings[i]) &&
        findings[i].evidence.residual < kFarWorse * findings[0].tolerance &&
        findings[0].hypothesis.score - findings[i].hypothesis.score <
            std::hypot(kDecisiveLogOdds * uncertainty, chance))
      tied = i + 1;
  }
  return tied;
}

bool isSamePlace(const Finding& one, const Alignment& other, const DenseModel& model) {
  constexpr float kDetail = 0.03F;  // In radii: a smaller shift is the error of alignment.
  const Alignment& pose = one.hypothesis.model_from_scan;
  const Surfels moved = (pose * other.inverse()).apply(one.hypothesis.outline->surfels(), 512);
  const float tolerance = std::max(1.5F * one.tolerance * pose.scale, kDetail * model.radius());
  // A scanned model is itself uneven, so a little may move a little. A handle moves far.
  return model.shareOff(moved, tolerance) <= 0.06F &&
         model.shareOff(moved, 1.5F * tolerance) <= 0.008F;
}

}  // namespace shapeseek
