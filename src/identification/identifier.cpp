#include <shapeseek/common/unit.h>
#include <shapeseek/identification/identifier.h>

#include "identification/inquiry.h"

#include <set>

namespace shapeseek {
namespace {

// A model that is seen well is among the first few of the shortlist, with those like it. Only where
// they give no sure answer is the rest worth its time.
constexpr std::size_t kFirstLook = 32;
constexpr std::size_t kSecondLook = 128;
// In a large database it may come much later, behind its own family. So the shortlist has one model
// in so many. Each further look is four times as long, and only its best after screening are raced.
constexpr std::size_t kModelsPerEntry = 10;
constexpr std::size_t kLongestShortlist = 8192;  // Bounds the time of a "no match".
constexpr std::size_t kScreenedLook = 24;

// Models without a pose fill up the answer.
void fillUp(Identification& answer, const Shortlist& shortlist, const Collection& models,
            std::size_t top) {
  std::set<std::string> listed;
  for (const Recognition& result : answer.results)
    listed.insert(result.model);
  for (const Shortlist::Entry& entry : shortlist.entries) {
    const ModelInfo& model = models.models()[entry.model];
    if (answer.results.size() < top && listed.insert(model.name).second) {
      answer.results.emplace_back().model = model.name;
      answer.results.back().metadata = model.metadata;
    }
  }
}

Identification search(const Identifier::Stages& stages, const ladder::Sample& scan,
                      const std::vector<bool>& admitted, const IdentifyOptions& options,
                      const Deadline& deadline) {
  Inquiry inquiry(stages, scan, options.any_scale, deadline);
  if (options.guess) {
    if (const Hypothesis guess = stages.hypothesisOf(*options.guess, *scan.surface.shape);
        admitted[guess.model])
      inquiry.consider({guess});
    if (inquiry.support() == Support::kSure)
      return inquiry.conclude();
  }

  const std::size_t breadth = options.any_scale ? 2 : 1;
  const std::size_t models = std::count(admitted.begin(), admitted.end(), true);
  const std::size_t depth =
      breadth * std::clamp(models / kModelsPerEntry, kSecondLook, kLongestShortlist);
  Shortlist shortlist =
      stages.shortlist(scan.surfels, admitted, options.any_scale, std::max(depth, options.top));
  // Among that many, a fit with faults may well be a sibling's.
  const auto is_settled = [&] {
    return depth > breadth * kSecondLook ? inquiry.isExact() : inquiry.support() == Support::kSure;
  };
  const std::size_t last = std::min(depth, shortlist.entries.size());
  std::size_t begin = 0;
  for (std::size_t look = kFirstLook; begin < last; look *= 4) {
    if (is_settled() || deadline.hasCome())
      break;
    const std::size_t end = std::min(breadth * look, last);
    const bool is_screened = look > kSecondLook;
    if (is_screened)
      stages.screen(scan.surfels, shortlist, begin, end, deadline);
    inquiry.consider(stages.propose(scan.surfels, shortlist, begin,
                                    is_screened ? std::min(begin + kScreenedLook, end) : end));
    begin = end;
  }
  Identification answer = inquiry.conclude();
  fillUp(answer, shortlist, stages.models(), options.top);
  return answer;
}

// Whether a scan of this diameter could show a useful part of any model.
bool suitsAny(double diameter, const Collection& models, const std::vector<bool>& admitted) {
  for (std::size_t i = 0; i < admitted.size(); ++i) {
    const double share = diameter / models.models()[i].diameter;
    if (admitted[i] && share > 0.15 && share < 2)
      return true;
  }
  return false;
}

// The ratios of two units that would make the size suit, those of common units first.
std::vector<double> suitingRatios(double diameter, const Collection& models,
                                  const std::vector<bool>& admitted) {
  std::vector<double> ratios;
  for (std::size_t rare = 1; rare < kUnits.size(); ++rare) {
    for (std::size_t common = 0; common < rare; ++common) {
      const double ratio = kUnits[rare].metres / kUnits[common].metres;
      for (const double either : {ratio, 1 / ratio}) {
        if (suitsAny(either * diameter, models, admitted))
          ratios.push_back(either);
      }
    }
  }
  return ratios;
}

}  // namespace

Identifier::Identifier(Collection::ConstPtr models)
    : stages_(std::make_unique<const Stages>(std::move(models))) {}
Identifier::~Identifier() = default;

Recognition Identifier::measure(const Shape& scan, const PoseGuess& placed) const {
  const ladder::Sample sample = ladder::sampleScan(scan);
  const Hypothesis hypothesis = stages_->hypothesisOf(placed, *sample.surface.shape);
  const ScanExaminer examiner(
      sample.surfels, ScanNoise::estimate(sample.surface.noise, sample.surface.spread, 0), nullptr);
  return stages_->recognitionOf(
      examiner.examine(hypothesis, *stages_->denseModel(hypothesis.model), false),
      *sample.surface.shape, true);
}

Identification Identifier::identify(const Shape& scan, const IdentifyOptions& options) const {
  const Deadline deadline(options.time_budget, options.is_cancelled);
  const std::vector<bool> admitted = stages_->admittedBy(options.filter);
  const ladder::Sample sample = ladder::sampleScan(scan);
  Identification answer = search(*stages_, sample, admitted, options, deadline);
  answer.results.resize(std::min(answer.results.size(), options.top));
  answer.rivals = std::min(answer.rivals, std::max<std::size_t>(options.top, 1) - 1);

  const double diameter = 2 * sample.surface.radius;
  if (!answer.match && !answer.ambiguous && !options.any_scale &&
      !suitsAny(diameter, stages_->models(), admitted)) {
    // Of several ratios, the one under which a model fits; else the commonest.
    for (const double ratio : suitingRatios(diameter, stages_->models(), admitted)) {
      Shape resized = scan;
      resized.unit = ratio * scan.unit.value_or(1);
      const Identification trial =
          search(*stages_, ladder::sampleScan(resized), admitted, {}, deadline);
      if (!answer.unit_ratio || trial.match || trial.ambiguous)
        answer.unit_ratio = ratio;
      if (trial.match || trial.ambiguous || deadline.hasCome())
        break;
    }
  }
  if (deadline.hasCut()) {
    answer.cut_short = true;
    answer.match = answer.ambiguous = false;
    answer.rivals = 0;
  }
  return answer;
}

}  // namespace shapeseek
