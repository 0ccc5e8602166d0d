#include "identification/identifier_stages.h"

#include <shapeseek/common/error.h>
#include <shapeseek/common/parallel.h>
#include <shapeseek/common/statistics.h>
#include <shapeseek/decision/decision.h>
#include <shapeseek/registration/pose_race.h>
#include <shapeseek/registration/symmetry.h>

namespace shapeseek {
namespace {

std::vector<Hypothesis> hypothesesOf(const Shortlist::Entry& entry,
                                     const std::shared_ptr<const ladder::Sketch>& sketch,
                                     const Surfels& scan, const std::vector<ladder::Level>& levels,
                                     std::size_t count) {
  const Shortlist::Sizing& sizing = entry.sizing;
  std::vector<Hypothesis> hypotheses;
  for (Alignment alignment :
       consensusAlignments(sketch->match(scan, levels, sizing.lift, sizing.scale), count)) {
    alignment.scale = sizing.scale;
    hypotheses.push_back({entry.model, {sketch, &sketch->outline()}, alignment});
  }
  return hypotheses;
}

}  // namespace

Identifier::Stages::Index::Index(const Collection& models)
    : codebook(ladder::Codebook::read(models.sharedRecord(ladder::kCodebookKind))),
      words(models, ladder::kRecordPrefix, codebook.vocabulary.size()) {}

std::vector<bool> Identifier::Stages::admittedBy(const ModelFilter& filter) const {
  std::vector<bool> admitted;
  for (const ModelInfo& model : models_->models())
    admitted.push_back(!filter || filter(model));
  return admitted;
}

Shortlist Identifier::Stages::shortlist(const Surfels& scan, const std::vector<bool>& admitted,
                                        bool any_scale, std::size_t count) const {
  constexpr std::size_t kWordsPerFeature = 6;  // More reach features across a word's border.
  constexpr std::size_t kShiftsPerLevel = 3;   // Features bear a size that is 7% off.
  if (admitted.empty())
    return {};
  const std::shared_ptr<const Index> index = index_.get(0, [&] { return Index(*models_); });
  const InvertedFile& words = index->words;
  const std::vector<int> levels = words.levels();
  checkRecord(!levels.empty());

  const std::vector<ladder::Rung> rungs = ladder::rungsOfScan(scan);
  Shortlist list;
  std::vector<Shortlist::Sizing> sizings;
  for (std::size_t shift = 0; shift < (any_scale ? kShiftsPerLevel : 1); ++shift) {
    const float fraction = static_cast<float>(shift) / static_cast<float>(kShiftsPerLevel);
    std::vector<ladder::Level>& described = list.described.emplace_back(rungs.size());
    parallelFor(rungs.size(), [&](std::size_t r) {
      if (any_scale || words.hasLevel(rungs[r].level))
        described[r] =
            ladder::describe(scan, rungs[r], index->codebook, kWordsPerFeature, -fraction);
    });
    const int lowest = any_scale ? levels.front() - rungs.back().level : 0;
    const int highest = any_scale ? levels.back() - rungs.front().level : 0;
    for (int lift = lowest; lift <= highest; ++lift)
      sizings.push_back({shift, lift, ladder::radiusOf(static_cast<float>(lift) + fraction)});
  }

  std::vector<std::vector<float>> level_votes(sizings.size() * rungs.size());
  parallelFor(level_votes.size(), [&](std::size_t i) {
    const Shortlist::Sizing& sizing = sizings[i / rungs.size()];
    const WordList& query = list.described[sizing.shift][i % rungs.size()].list;
    level_votes[i] = words.votes(query, query.level + sizing.lift, admitted);
  });
  const std::size_t model_count = admitted.size();
  std::vector<float> votes(sizings.size() * model_count);
  for (std::size_t i = 0; i < level_votes.size(); ++i) {
    for (std::size_t model = 0; model < model_count; ++model)
      votes[i / rungs.size() * model_count + model] += level_votes[i][model];
  }
  for (const std::size_t i : largest(votes, count)) {
    if (votes[i] > 0)
      list.entries.push_back({i % model_count, sizings[i / model_count]});
  }
  return list;
}

void Identifier::Stages::screen(const Surfels& scan, Shortlist& shortlist, std::size_t begin,
                                std::size_t end, const Deadline& deadline) const {
  // Of each level, finest first. More features and poses take more time for each model.
  constexpr std::array<std::size_t, 4> kFeatures{64, 40, 16, 0};
  constexpr std::size_t kPoses = 6;
  std::vector<std::vector<ladder::Level>> few = shortlist.described;
  for (std::vector<ladder::Level>& levels : few) {
    for (std::size_t i = 0; i < levels.size(); ++i)
      levels[i].list.codes.resize(std::min(levels[i].list.codes.size(), kFeatures.at(i)));
  }
  const Surfels points = scan.first(128);
  RaceOptions one_round;
  one_round.must_stop = [] { return true; };

  const std::vector<Shortlist::Entry> entries = shortlist.entries;
  std::vector<float> scores(end - begin);
  parallelFor(scores.size(), [&](std::size_t i) {
    if (deadline.hasCome())
      return;
    // Not through the cache, from which so many would drive all that is worth keeping.
    const Shortlist::Entry& entry = entries[begin + i];
    const auto coarse = std::make_shared<const ladder::Sketch>(*models_, entry.model,
                                                               ladder::Sketch::kCoarseOutline);
    const std::vector<Hypothesis> raced = racePoses(
        points, hypothesesOf(entry, coarse, scan, few[entry.sizing.shift], kPoses), one_round);
    scores[i] = raced.empty() ? 0 : raced[0].score;
  });
  const std::vector<std::size_t> order = largest(scores, scores.size());
  for (std::size_t i = 0; i < order.size(); ++i)
    shortlist.entries[begin + i] = entries[begin + order[i]];
}

std::vector<Hypothesis> Identifier::Stages::propose(const Surfels& scan, const Shortlist& shortlist,
                                                    std::size_t begin, std::size_t end) const {
  // The first entries are the likeliest, and a model with repeated parts needs many poses.
  constexpr std::size_t kMostPoses = 24;
  constexpr std::size_t kFewestPoses = 8;
  end = std::min(end, shortlist.entries.size());
  std::vector<std::vector<Hypothesis>> proposed(std::max(begin, end) - begin);
  parallelFor(proposed.size(), [&](std::size_t i) {
    const Shortlist::Entry& entry = shortlist.entries[begin + i];
    const std::size_t poses = kMostPoses - std::min((begin + i) / 2, kMostPoses - kFewestPoses);
    proposed[i] = hypothesesOf(entry, sketch(entry.model), scan,
                               shortlist.described[entry.sizing.shift], poses);
  });
  std::vector<Hypothesis> hypotheses;
  for (const std::vector<Hypothesis>& of_model : proposed)
    hypotheses.insert(hypotheses.end(), of_model.begin(), of_model.end());
  return hypotheses;
}

std::vector<Finding> Identifier::Stages::distinctPlaces(std::vector<Finding> findings) const {
  rankFindings(findings);
  std::vector<Finding> distinct;
  for (Finding& finding : findings) {
    const std::size_t model = finding.hypothesis.model;
    if (std::none_of(distinct.begin(), distinct.end(), [&](const Finding& better) {
          return better.hypothesis.model == model &&
                 isSamePlace(better, finding.hypothesis.model_from_scan, *denseModel(model));
        }))
      distinct.push_back(std::move(finding));
  }
  return distinct;
}

std::vector<Hypothesis> Identifier::Stages::alternativesTo(const Finding& finding,
                                                           const ScanExaminer& examiner) const {
  const std::size_t model = finding.hypothesis.model;
  const std::shared_ptr<const DenseModel> dense = denseModel(model);
  std::vector<Hypothesis> others = examiner.alternatives(finding, *dense, nearSymmetries(model));
  // With nothing left to explain, only another place is of interest.
  if (finding.evidence.misfit + finding.evidence.foreign == 0 &&
      finding.blemishes.value_or(0) == 0) {
    const auto is_same = [&](const Hypothesis& other) {
      return isSamePlace(finding, other.model_from_scan, *dense);
    };
    others.erase(std::remove_if(others.begin(), others.end(), is_same), others.end());
  }
  return others;
}

Hypothesis Identifier::Stages::hypothesisOf(const PoseGuess& guess, const Shape& scan) const {
  const std::vector<ModelInfo>& all = models_->models();
  const auto named = std::find_if(all.begin(), all.end(),
                                  [&](const ModelInfo& info) { return info.name == guess.model; });
  if (named == all.end())
    throw UsageError("the guess names '" + guess.model + "', which is not a stored model");
  if (!guess.scan_from_model.matrix().allFinite())
    throw UsageError("the guessed pose is not finite");
  const std::size_t model = named - all.begin();
  const std::shared_ptr<const DenseModel> dense = denseModel(model);
  const double scan_unit = scan.unit.value_or(1);
  const Eigen::Vector3d centre =
      guess.scan_from_model * (dense->shape().origin * named->unit.value_or(1) / scan_unit);
  const Alignment scan_from_model{
      Eigen::Quaterniond(guess.scan_from_model.linear()).normalized().matrix().cast<float>(),
      ((centre - scan.origin) * scan_unit).cast<float>()};
  return {model, outline(model), scan_from_model.inverse()};
}

Recognition Identifier::Stages::recognitionOf(const Finding& finding, const Shape& scan,
                                              bool is_verified) const {
  const std::size_t model = finding.hypothesis.model;
  const std::shared_ptr<const DenseModel> dense = denseModel(model);
  const Shape& stored = dense->shape();
  const Alignment back = finding.hypothesis.model_from_scan.inverse();
  const double scan_unit = scan.unit.value_or(1);

  Recognition result;
  result.model = models_->models()[model].name;
  result.metadata = models_->models()[model].metadata;
  result.score = finding.hypothesis.score;
  result.scale = back.scale * stored.unit.value_or(1) / scan_unit;
  Pose& pose =
      result.scan_from_model.emplace(Eigen::Quaterniond(back.rotation.cast<double>()).normalized());
  pose.translation() = scan.origin + back.translation.cast<double>() / scan_unit -
                       result.scale * (pose.linear() * stored.origin);
  result.evidence = finding.evidence;
  result.evidence.residual /= scan_unit;
  result.evidence.noise /= scan_unit;
  if (is_verified && !nearSymmetries(model).empty()) {
    result.symmetries = *symmetries_.get(
        model, [&] { return findSymmetries(*dense, finding.hypothesis.outline->surfels()); });
    for (Symmetry& symmetry : result.symmetries)
      symmetry.point = stored.origin + symmetry.point / stored.unit.value_or(1);
  }
  return result;
}

std::vector<Symmetry> Identifier::Stages::nearSymmetries(std::size_t model) const {
  constexpr float kDetail = 0.05F;  // A larger detail has features that find their own pose.
  return *near_symmetries_.get(model, [&] {
    return findSymmetries(*denseModel(model), outline(model)->surfels(), kDetail);
  });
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
