#include "identification/prints.h"

#include <algorithm>

#include "decision/color_meter.h"
#include "decision/network.h"

namespace shapeseek {

std::optional<Hypothesis> readPrint(const Shape& colored, const StoredModels& models,
                                    Assessment& assessment) {
  constexpr float kClearLead = 1;  // In log odds.
  const std::size_t model = assessment.hypothesis.model;
  if (colored.points.empty() || models.paint(model)->isEmpty())
    return std::nullopt;
  const std::shared_ptr<const DenseModel> dense = models.dense(model);
  const ColorMeter meter(colored, assessment, *dense);
  if (!meter.hasColor())
    return std::nullopt;
  const std::vector<Alignment> turns = *models.looseTurns(model);
  const std::shared_ptr<const Paint> paint = models.paint(model);
  Matrix inputs;
  for (const Alignment& turn : turns)
    inputs.append(meter.inputsOf(*paint, turn));
  const std::vector<float> odds = colorNetwork().logOdds(inputs);

  // The more turns are tried, the better one matches by chance.
  const auto best = std::ranges::max_element(odds);
  float share = 0;
  for (const float one : odds)
    share += std::exp(one - *best) / static_cast<float>(odds.size());
  assessment.color_odds = odds[0] + std::log(share);
  const bool is_best = odds[0] > *best - kClearLead;
  assessment.is_held_by_print = is_best && assessment.color_odds > kClearLead &&
                                share < 1.2F / std::min(static_cast<float>(odds.size()), 6.F);
  if (is_best || *best + std::log(share) < -kClearLead)
    return std::nullopt;
  Hypothesis turned = assessment.hypothesis;
  turned.model_from_scan = turns[best - odds.begin()] * turned.model_from_scan;
  return turned;
}

}  // namespace shapeseek
