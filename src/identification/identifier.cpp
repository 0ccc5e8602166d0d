#include <shapeseek/identification/identifier.h>

#include "decision/decision.h"
#include "decision/pose_meter.h"
#include "identification/cut_out_answer.h"
#include "identification/substitutes.h"

namespace shapeseek {

Identifier::Identifier(Collection::ConstPtr models)
    : stages_(std::make_unique<const Stages>(std::move(models))) {}
Identifier::~Identifier() = default;

Identification Identifier::identify(const Shape& scan, const IdentifyOptions& options) const {
  return answerCutOut(*stages_, scan, options).answer;
}

std::vector<Substitute> Identifier::substitutes(const Shape& shape, std::size_t top,
                                                const ModelFilter& filter) const {
  IdentifyOptions options;
  options.filter = filter;
  const Deadline never({}, {});
  return findSubstitutes(*stages_, searchReadings(*stages_, shape, options, never)[0], top, never);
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
