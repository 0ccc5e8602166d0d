#include <shapeseek/decision/scene_odds.h>

namespace shapeseek {
namespace {

// In log odds, each for one unit of its measure. They were fitted together to real, simulated and
// generated scenes, and rounded.
constexpr double kBeforeEvidence = -3.1;
constexpr double kPerLogCells = 1.1;
constexpr double kPerLogCovered = 1.4;
constexpr double kPerOutlined = 2;
constexpr double kPerResidual = 1.7;
constexpr double kPerUnmeasured = 10;
constexpr double kPerMisfit = 80;
constexpr double kPerViolated = 75;
constexpr double kPerBeside = 70;
constexpr double kPerDistant = 60;
constexpr double kPerDistantWithoutView = 20;

// A sensor that bends surfaces makes this many times as many faults.
double bendsOf(const Finding& finding) { return std::clamp(finding.warp, 1.F, 2.5F); }

// What is beside a model, and goes on away from it, is likely the rest of a larger object.
double crowdingOf(const Finding& finding, std::size_t accounted) {
  constexpr double kMostUnderExactFit = 3.5;  // Fingers crowd an object too.
  constexpr double kUsualDistant = 0.04;
  const auto foreign = static_cast<double>(finding.beside.size() - accounted);
  const double explained =
      finding.evidence.explained * static_cast<double>(finding.distances.size());
  const double beside = kPerBeside * foreign / (explained + 1);
  if (!finding.has_view)  // All that is near the model has to stand in for the free space.
    return beside + kPerDistantWithoutView * finding.distant;
  if (finding.warp < 1.15F)
    return std::min(beside, kMostUnderExactFit);
  const double unaccounted = 1 - static_cast<double>(accounted) / (finding.beside.size() + 0.01);
  return beside / bendsOf(finding) +
         kPerDistant * std::max(unaccounted * finding.distant - kUsualDistant, 0.);
}

}  // namespace

float logOddsInScene(const Finding& finding, std::size_t accounted) {
  const Evidence& evidence = finding.evidence;
  // Without a sensor position, a model counts as covered if one side of it is.
  const double covered = finding.has_view ? evidence.covered : std::min(evidence.seen / 0.4, 1.);
  if (covered < 0.3)
    return -std::numeric_limits<float>::infinity();  // So little fits some part of many models.
  const double outlined = finding.has_view ? finding.outlined : 0;
  const double unmeasured = 1 - covered / (1.001 - evidence.violated) - finding.hidden;
  const double misfit = evidence.misfit / (evidence.explained + 1e-3);

  const double in_favour = kPerLogCells * std::log(finding.cells + 1) +
                           kPerLogCovered * std::log(covered + 0.02) + kPerOutlined * outlined;
  const double against =
      kPerResidual * evidence.residual / evidence.noise + kPerUnmeasured * unmeasured +
      crowdingOf(finding, accounted) +
      (kPerMisfit * misfit + kPerViolated * evidence.violated) / bendsOf(finding);
  return static_cast<float>(kBeforeEvidence + in_favour - against);
}

}  // namespace shapeseek
