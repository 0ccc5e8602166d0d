#include "recognition/identifier_stages.h"

#include <shapeseek/common/parallel.h>
#include <shapeseek/common/statistics.h>

namespace shapeseek {
namespace {

ladder::Codebook readCodebook(const Collection& models) {
  return models.models().empty()
             ? ladder::Codebook()
             : ladder::Codebook::read(models.sharedRecord(ladder::kCodebookKind));
}

// One assumption about size: the scan's features, with supports `shift` of a level larger, stand
// for a model's features `lift` levels higher.
struct Sizing {
  const std::vector<ladder::Level>* levels;
  float shift;
  int lift;

  float scale() const { return ladder::radiusOf(static_cast<float>(lift) - shift); }
};

}  // namespace

Identifier::Stages::Stages(Collection::ConstPtr models)
    : models_(std::move(models)),
      codebook_(readCodebook(*models_)),
      words_(*models_, ladder::kWordsKind, codebook_.vocabulary.size()) {}

std::vector<bool> Identifier::Stages::admittedBy(const ModelFilter& filter) const {
  std::vector<bool> admitted;
  for (const ModelInfo& model : models_->models())
    admitted.push_back(!filter || filter(model));
  return admitted;
}

std::vector<Hypothesis> Identifier::Stages::propose(const ladder::Sample& scan,
                                                    const std::vector<bool>& admitted,
                                                    bool any_scale) const {
  constexpr std::size_t kShortlist = 32;
  constexpr std::size_t kWordsPerFeature = 4;
  constexpr std::size_t kPosesPerModel = 20;
  if (words_.levels().empty())
    return {};

  const std::size_t shifts = any_scale ? 3 : 1;
  const std::vector<ladder::Rung> rungs = ladder::rungsOfScan(scan);
  std::vector<std::vector<ladder::Level>> described(shifts);
  std::vector<Sizing> sizings;
  for (std::size_t i = 0; i < shifts; ++i) {
    const float shift = -static_cast<float>(i) / static_cast<float>(shifts);
    described[i].resize(rungs.size());
    parallelFor(rungs.size(), [&](std::size_t r) {
      if (any_scale || words_.hasLevel(rungs[r].level))
        described[i][r] =
            ladder::describe(scan.surfels, rungs[r], codebook_, kWordsPerFeature, shift);
    });
    const int lowest = any_scale ? words_.levels().front() - rungs.back().level : 0;
    const int highest = any_scale ? words_.levels().back() - rungs.front().level : 0;
    for (int lift = lowest; lift <= highest; ++lift)
      sizings.push_back({&described[i], shift, lift});
  }

  const std::size_t model_count = admitted.size();
  std::vector<std::vector<float>> level_votes(sizings.size() * rungs.size());
  parallelFor(level_votes.size(), [&](std::size_t i) {
    const Sizing& sizing = sizings[i / rungs.size()];
    const WordList& list = (*sizing.levels)[i % rungs.size()].list;
    level_votes[i] = words_.votes(list, list.level + sizing.lift, admitted);
  });
  std::vector<float> votes(sizings.size() * model_count);
  for (std::size_t i = 0; i < level_votes.size(); ++i) {
    for (std::size_t model = 0; model < model_count; ++model)
      votes[i / rungs.size() * model_count + model] += level_votes[i][model];
  }

  const std::vector<std::size_t> shortlist = largest(votes, kShortlist * (any_scale ? 2 : 1));
  std::vector<std::vector<Hypothesis>> proposed(shortlist.size());
  parallelFor(shortlist.size(), [&](std::size_t i) {
    if (votes[shortlist[i]] == 0)
      return;
    const Sizing& sizing = sizings[shortlist[i] / model_count];
    const std::size_t model = shortlist[i] % model_count;
    const std::vector<PlaceMatch> matches =
        sketch(model)->match(scan.surfels, *sizing.levels, sizing.lift, sizing.scale());
    const std::shared_ptr<const SurfelList> surface = outline(model);
    for (Alignment alignment : consensusAlignments(matches, kPosesPerModel)) {
      alignment.scale = sizing.scale();
      proposed[i].push_back({model, surface, alignment});
    }
  });
  std::vector<Hypothesis> hypotheses;
  for (const std::vector<Hypothesis>& of_model : proposed)
    hypotheses.insert(hypotheses.end(), of_model.begin(), of_model.end());
  return hypotheses;
}

std::shared_ptr<const ladder::Sketch> Identifier::Stages::sketch(std::size_t model) const {
  return sketches_.get(model, [&] { return ladder::Sketch(*models_, model); });
}

std::shared_ptr<const SurfelList> Identifier::Stages::outline(std::size_t model) const {
  const std::shared_ptr<const ladder::Sketch> owner = sketch(model);
  return {owner, &owner->outline()};
}

std::shared_ptr<const DenseModel> Identifier::Stages::denseModel(std::size_t model) const {
  return dense_models_.get(model, [&] { return DenseModel(models_->geometry(model)); });
}

}  // namespace shapeseek
