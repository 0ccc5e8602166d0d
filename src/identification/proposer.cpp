#include "identification/proposer.h"

#include <shapeseek/common/parallel.h>
#include <shapeseek/common/statistics.h>

#include "registration/refinement.h"

namespace shapeseek {
namespace {

std::vector<Hypothesis> hypothesesOf(const Shortlist::Entry& entry,
                                     const std::shared_ptr<const multiscale::Sketch>& sketch,
                                     const Surfels& scan, const PrincipalBox& box,
                                     const std::vector<multiscale::Level>& levels,
                                     std::size_t count) {
  const Shortlist::Sizing& sizing = entry.sizing;
  std::vector<Alignment> poses =
      consensusAlignments(sketch->match(scan, levels, sizing.lift, sizing.scale), count);
  poses.append_range(boxAlignments(box, sketch->box(), sizing.scale));
  std::vector<Hypothesis> hypotheses;
  for (Alignment& pose : poses) {
    pose.scale = sizing.scale;
    hypotheses.push_back({entry.model, {sketch, &sketch->surface()}, pose});
  }
  return hypotheses;
}

}  // namespace

Proposer::Index::Index(const Collection& models)
    : codebook(multiscale::Codebook::read(models.sharedRecord(multiscale::kCodebookKind))),
      words(models, multiscale::kRecordPrefix, codebook.vocabulary.size()) {}

Shortlist Proposer::shortlist(const Surfels& scan, const std::vector<bool>& admitted,
                              bool any_scale, std::size_t count) const {
  constexpr std::size_t kWordsPerFeature = 6;  // More reach features across a word's border.
  constexpr std::size_t kShiftsPerLevel = 3;   // Features bear a size that is 7% off.
  if (admitted.empty())
    return {};
  const std::shared_ptr<const Index> index =
      index_.get(0, [&] { return Index(models_.collection()); });
  const InvertedFile& words = index->words;
  const std::vector<int> levels = words.levels();
  checkRecord(!levels.empty());

  const std::vector<multiscale::Support> supports = multiscale::supportsOfScan(scan);
  Shortlist list{.box = PrincipalBox(scan)};
  std::vector<Shortlist::Sizing> sizings;
  for (std::size_t shift = 0; shift < (any_scale ? kShiftsPerLevel : 1); ++shift) {
    const float fraction = static_cast<float>(shift) / static_cast<float>(kShiftsPerLevel);
    std::vector<multiscale::Level>& described = list.described.emplace_back(supports.size());
    parallelFor(supports.size(), [&](std::size_t r) {
      if (any_scale || words.hasLevel(supports[r].level))
        described[r] =
            multiscale::describe(scan, supports[r], index->codebook, kWordsPerFeature, -fraction);
    });
    const int lowest = any_scale ? levels.front() - supports.back().level : 0;
    const int highest = any_scale ? levels.back() - supports.front().level : 0;
    for (int lift = lowest; lift <= highest; ++lift)
      sizings.push_back({shift, lift, multiscale::radiusOf(static_cast<float>(lift) + fraction)});
  }

  std::vector<std::vector<float>> level_votes(sizings.size() * supports.size());
  parallelFor(level_votes.size(), [&](std::size_t i) {
    const Shortlist::Sizing& sizing = sizings[i / supports.size()];
    const WordList& query = list.described[sizing.shift][i % supports.size()].list;
    level_votes[i] = words.votes(query, query.level + sizing.lift, admitted);
  });
  const std::size_t model_count = admitted.size();
  std::vector<float> votes(sizings.size() * model_count);
  for (std::size_t i = 0; i < level_votes.size(); ++i) {
    for (std::size_t model = 0; model < model_count; ++model)
      votes[i / supports.size() * model_count + model] += level_votes[i][model];
  }
  for (const std::size_t i : largest(votes, count)) {
    if (votes[i] > 0)
      list.entries.push_back({i % model_count, sizings[i / model_count], votes[i]});
  }
  return list;
}

void Proposer::screen(const Surfels& scan, Shortlist& shortlist, std::size_t begin, std::size_t end,
                      const Deadline& deadline) const {
  // Of each level, finest first. More features and poses take more time for each model.
  constexpr std::array<std::size_t, 4> kFeatures{64, 40, 16, 0};
  constexpr std::size_t kPoses = 6;
  std::vector<std::vector<multiscale::Level>> few = shortlist.described;
  for (std::vector<multiscale::Level>& levels : few) {
    for (std::size_t i = 0; i < levels.size(); ++i)
      levels[i].list.codes.resize(std::min(levels[i].list.codes.size(), kFeatures.at(i)));
  }
  const Surfels points = scan.first(128);

  const std::vector<Shortlist::Entry> entries = shortlist.entries;
  std::vector<float> scores(end - begin);
  parallelFor(scores.size(), [&](std::size_t i) {
    if (deadline.hasCome())
      return;
    // Not through the cache, from which so many would drive all that is worth keeping.
    const Shortlist::Entry& entry = entries[begin + i];
    const auto coarse = std::make_shared<const multiscale::Sketch>(
        models_.collection(), entry.model, multiscale::Sketch::kCoarseSurfels);
    const std::vector<Hypothesis> pruned = prunePoses(
        points, hypothesesOf(entry, coarse, scan, shortlist.box, few[entry.sizing.shift], kPoses),
        {.rounds = 1});
    scores[i] = pruned.empty() ? 0 : pruned[0].score;
  });
  const std::vector<std::size_t> order = largest(scores, scores.size());
  for (std::size_t i = 0; i < order.size(); ++i)
    shortlist.entries[begin + i] = entries[begin + order[i]];
}

std::vector<Hypothesis> Proposer::propose(const Surfels& scan, const Shortlist& shortlist,
                                          std::size_t begin, std::size_t end) const {
  // The first entries are the likeliest, and a model with repeated parts needs many poses.
  constexpr std::size_t kMostPoses = 24;
  constexpr std::size_t kFewestPoses = 8;
  end = std::min(end, shortlist.entries.size());
  std::vector<std::vector<Hypothesis>> proposed(std::max(begin, end) - begin);
  parallelFor(proposed.size(), [&](std::size_t i) {
    const Shortlist::Entry& entry = shortlist.entries[begin + i];
    const std::size_t poses = kMostPoses - std::min((begin + i) / 2, kMostPoses - kFewestPoses);
    proposed[i] = hypothesesOf(entry, models_.sketch(entry.model), scan, shortlist.box,
                               shortlist.described[entry.sizing.shift], poses);
  });
  std::vector<Hypothesis> hypotheses;
  for (const std::vector<Hypothesis>& of_model : proposed)
    hypotheses.append_range(of_model);
  return hypotheses;
}

}  // namespace shapeseek
