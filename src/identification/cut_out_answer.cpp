#include "identification/cut_out_answer.h"

#include <set>

#include "decision/decision.h"
#include "identification/reasons.h"
#include "identification/substitutes.h"
#include "identification/unit_check.h"

namespace shapeseek {
namespace {

// Whether the scan is likely enough to show one of these to be worth a second look by the user.
bool isPlausible(std::span<const VerifiedHypothesis> verified) {
  constexpr float kLeastProbability = 0.25F;
  return totalProbability(verified) >= kLeastProbability;
}

Identification verdictOf(Reading& reading, const StoredModels& models, double min_probability) {
  const std::vector<VerifiedHypothesis>& verified = reading.found.verified;
  Identification answer;
  const bool is_likely = !verified.empty() && verified[0].probability >= min_probability;
  if (!is_likely && !isPlausible(verified))
    return answer;
  const bool leads = is_likely || 2 * verified[0].probability > totalProbability(verified);
  const float damage =
      leads ? probabilitiesOf(damageNetwork().logOdds(reading.examine(models)))[0] : 0;
  answer.differs = damage > 0.5F;
  // A doubt of damage counts against a match, up to the default's limit.
  answer.match =
      is_likely && !answer.differs &&
      verified[0].probability * (1 - damage) >= std::min(min_probability, kMatchProbability);
  answer.ambiguous = !answer.match && !answer.differs;
  answer.rivals = answer.ambiguous ? countRivals(verified) : 0;
  return answer;
}

void addResults(const Reading& reading, const StoredModels& models, std::size_t top,
                Identification& answer) {
  const bool is_named = answer.match || answer.ambiguous || answer.differs;
  std::set<std::size_t> listed;
  for (const VerifiedHypothesis& one : reading.found.verified) {
    const bool fits = is_named && answer.results.size() <= answer.rivals;
    answer.results.push_back(models.recognitionOf(one, *reading.scan.shape, fits));
    listed.insert(one.hypothesis.model);
  }
  // Models without a pose fill up the answer.
  for (const Shortlist::Entry& entry : reading.found.shortlist.entries) {
    if (answer.results.size() < top && listed.insert(entry.model).second) {
      answer.results.emplace_back().model = models.info(entry.model).name;
      answer.results.back().metadata = models.info(entry.model).metadata;
    }
  }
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

CutOutAnswer answerCutOut(const Identifier::Stages& stages, const Shape& scan,
                          const IdentifyOptions& options) {
  checkMinProbability(options.min_probability);
  const Deadline deadline(options.time_budget, options.is_cancelled);
  Reading reading = std::move(searchReadings(stages, scan, options, deadline)[0]);
  Identification answer = deadline.hasCut()
                              ? Identification()
                              : verdictOf(reading, stages.models, options.min_probability);
  answer.cut_short = deadline.hasCut();
  addResults(reading, stages.models, options.top, answer);
  if (!answer.match && !answer.ambiguous && !answer.differs && !options.any_scale)
    answer.unit_ratio = findUnitRatio(stages, scan, reading.scan, options.filter, deadline);
  if (!answer.match && !answer.unit_ratio && !options.any_scale)
    answer.substitutes = findSubstitutes(stages, reading, options.substitutes, deadline);
  answer.reason = reasonOf(answer, options.min_probability);
  answer.results.resize(std::min(answer.results.size(), options.top));
  answer.rivals = std::min(answer.rivals, std::max(options.top, 1UZ) - 1);
  return {std::move(answer), std::move(reading)};
}

}  // namespace shapeseek
