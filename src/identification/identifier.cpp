#include <shapeseek/identification/identifier.h>

#include <ranges>
#include <set>

#include "decision/decision.h"
#include "decision/pose_meter.h"
#include "identification/cut_out_search.h"
#include "identification/reasons.h"
#include "identification/unit_check.h"

namespace shapeseek {
namespace {

// Whether the scan is likely enough to show one of these to be worth a second look by the user.
bool isPlausible(std::span<const VerifiedHypothesis> verified) {
  constexpr float kLeastProbability = 0.25F;
  return totalProbability(verified) >= kLeastProbability;
}

Identification answerOf(const CutOutResult& found, const Scan& scan, const StoredModels& models,
                        const IdentifyOptions& options, bool is_cut_short) {
  Identification answer;
  answer.cut_short = is_cut_short;
  if (!found.verified.empty() && !is_cut_short) {
    answer.match = found.verified[0].probability >= options.min_probability;
    answer.ambiguous = !answer.match && isPlausible(found.verified);
    answer.rivals = answer.ambiguous ? countRivals(found.verified) : 0;
  }
  std::set<std::size_t> listed;
  for (const VerifiedHypothesis& one : found.verified) {
    const bool fits = (answer.match || answer.ambiguous) && answer.results.size() <= answer.rivals;
    answer.results.push_back(models.recognitionOf(one, *scan.shape, fits));
    listed.insert(one.hypothesis.model);
  }
  // Models without a pose fill up the answer.
  for (const std::size_t model : found.shortlisted) {
    if (answer.results.size() < options.top && listed.insert(model).second) {
      answer.results.emplace_back().model = models.info(model).name;
      answer.results.back().metadata = models.info(model).metadata;
    }
  }
  return answer;
}

// Of the ratios that would make the size suit, the one under which a model fits; else the first.
std::optional<double> findUnitRatio(const Identifier::Stages& stages, const Shape& shape,
                                    const Scan& scan, const ModelFilter& filter,
                                    const Deadline& deadline) {
  const std::vector<double> ratios = suitingUnitRatios(scan, stages.models, filter);
  IdentifyOptions options;
  options.filter = filter;
  for (const double ratio : ratios) {
    Shape resized = shape;
    resized.unit = ratio * shape.unit.value_or(1);
    if (isPlausible(searchCutOut(stages, makeScan(resized), options, deadline).verified))
      return ratio;
  }
  return ratios.empty() ? std::nullopt : std::optional(ratios[0]);
}

}  // namespace

Identifier::Identifier(Collection::ConstPtr models)
    : stages_(std::make_unique<const Stages>(std::move(models))) {}
Identifier::~Identifier() = default;

Identification Identifier::identify(const Shape& scan, const IdentifyOptions& options) const {
  checkMinProbability(options.min_probability);
  const Deadline deadline(options.time_budget, options.is_cancelled);
  const Scan prepared = makeScan(scan);
  const CutOutResult found = searchCutOut(*stages_, prepared, options, deadline);
  Identification answer = answerOf(found, prepared, stages_->models, options, deadline.hasCut());
  if (!answer.match && !answer.ambiguous && !options.any_scale)
    answer.unit_ratio = findUnitRatio(*stages_, scan, prepared, options.filter, deadline);
  answer.reason = reasonOf(answer, options.min_probability);
  answer.results.resize(std::min(answer.results.size(), options.top));
  answer.rivals = std::min(answer.rivals, std::max(options.top, 1UZ) - 1);
  return answer;
}

Recognition Identifier::measure(const Shape& scan, const PoseGuess& placed) const {
  const StoredModels& models = stages_->models;
  const Scan prepared = makeScan(scan);
  const Hypothesis hypothesis = models.hypothesisOf(placed, *prepared.shape);
  std::vector verified{PoseMeter(prepared, {models.collection().models().size()})
                           .measure(hypothesis, *models.dense(hypothesis.model))};
  decide(verified, cutOutNetwork());
  return models.recognitionOf(verified[0], *prepared.shape, true);
}

}  // namespace shapeseek
