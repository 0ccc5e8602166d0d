#include "identification/cut_out_search.h"

#include <algorithm>
#include <ranges>

#include "identification/hypothesis_verification.h"
#include "registration/refinement.h"

namespace shapeseek {
namespace {

// A model that is seen well is among the first few of the shortlist, with those like it. Only where
// they give no answer is the rest worth its time.
constexpr std::size_t kFirstLook = 32;
constexpr std::size_t kSecondLook = 128;
// In a large database it may come much later, behind its own family. So the shortlist has one model
// in so many. Each further look is four times as long, and only its best after screening go on.
constexpr std::size_t kModelsPerEntry = 10;
constexpr std::size_t kLongestShortlist = 8192;  // Bounds the time of a "no match".
constexpr std::size_t kScreenedLook = 24;

// Hands out a scan's proposals, the likeliest first: look by look, and in each look for every side
// that the scan may have been seen from.
class Looks {
 public:
  Looks(const Proposer& proposer, const Scan& scan, std::vector<bool> admitted,
        const IdentifyOptions& options)
      : proposer_(proposer),
        admitted_(std::move(admitted)),
        options_(options),
        breadth_(options.any_scale ? 2 : 1),
        depth_(breadth_ * std::clamp(std::ranges::count(admitted_, true) / kModelsPerEntry,
                                     kSecondLook, kLongestShortlist)) {
    sides_.push_back({scan.surfels});
    if (scan.is_side_guessed)
      sides_.push_back({scan.turnedOver().surfels});
  }

  // The probability of the hypotheses so far at which the further looks can be spared. Among
  // thousands of models, or after only a few, a fit that leaves any doubt may well be a sibling's.
  float settlingProbability() const {
    if (depth_ > breadth_ * kSecondLook)
      return 0.98F;
    return sides_[turn_].begin < breadth_ * kFirstLook ? 0.94F : 0.5F;
  }

  bool areOver() const { return sides_[turn_].begin >= depth_; }

  // The side that next() proposes for.
  const Surfels& surfels() const { return sides_[turn_].surfels; }

  std::vector<Hypothesis> next(const Deadline& deadline) {
    Side& side = sides_[std::exchange(turn_, (turn_ + 1) % sides_.size())];
    if (side.begin == 0) {
      side.shortlist = proposer_.shortlist(side.surfels, admitted_, options_.any_scale,
                                           std::max(depth_, options_.top));
    }
    const std::size_t begin = side.begin;
    side.begin = begin == 0                      ? countLeaders(side.shortlist)
                 : begin < breadth_ * kFirstLook ? breadth_ * kFirstLook
                                                 : 4 * begin;
    std::size_t end = std::min({side.begin, depth_, side.shortlist.entries.size()});
    if (begin >= breadth_ * kSecondLook && begin < end) {
      proposer_.screen(side.surfels, side.shortlist, begin, end, deadline);
      end = std::min(begin + kScreenedLook, end);
    }
    return proposer_.propose(side.surfels, side.shortlist, begin, end);
  }

  Shortlist takeShortlist() { return std::move(sides_[0].shortlist); }

 private:
  struct Side {
    Surfels surfels;
    Shortlist shortlist = {};
    std::size_t begin = 0;  // Of its next look.
  };

  // A distinctive scan leaves few models near the most votes, and one of a large family many.
  std::size_t countLeaders(const Shortlist& shortlist) const {
    constexpr float kLeadingShare = 0.6F;
    const std::size_t leaders = std::ranges::count_if(shortlist.entries, [&](const auto& entry) {
      return entry.votes >= kLeadingShare * shortlist.entries[0].votes;
    });
    return leaders > breadth_ * kFirstLook / 2 ? breadth_ * kFirstLook : std::max(leaders, 4UZ);
  }

  const Proposer& proposer_;
  std::vector<bool> admitted_;
  const IdentifyOptions& options_;
  std::size_t breadth_;
  std::size_t depth_;
  std::vector<Side> sides_;
  std::size_t turn_ = 0;
};

}  // namespace

CutOutResult searchCutOut(const Identifier::Stages& stages, const Scan& scan,
                          const IdentifyOptions& options, const Deadline& deadline,
                          const Network& network) {
  const std::vector<bool> admitted = stages.models.admittedBy(options.filter);
  Looks looks(stages.proposer, scan, admitted, options);
  const PoseMeter meter(
      scan, {static_cast<std::size_t>(std::ranges::count(admitted, true)), options.any_scale});
  HypothesisVerification verification(stages.models, scan, meter, network, options.any_scale,
                                      deadline);
  PruningOptions pruning{.noise = scan.scatter,
                         .free_scale = options.any_scale,
                         .must_stop = [&] { return deadline.hasCome(); },
                         .plausibility = std::bind_front(&PoseMeter::plausibility, &meter)};
  const auto verify = [&](const Surfels& side, std::vector<Hypothesis> proposed) {
    proposed = prunePoses(side, std::move(proposed), pruning);
    if (!proposed.empty())
      pruning.score_to_beat = std::max(pruning.score_to_beat, proposed[0].score);
    verification.add(proposed);
  };

  if (options.guess) {
    if (const Hypothesis guess = stages.models.hypothesisOf(*options.guess, *scan.shape);
        admitted[guess.model])
      verify(scan.surfels, {guess});
  }
  while (totalProbability(verification.verified()) < looks.settlingProbability() &&
         !looks.areOver() && !deadline.hasCome()) {
    const Surfels& side = looks.surfels();
    verify(side, looks.next(deadline));
  }
  verification.add(verification.otherPlacesOfLeaders());
  verification.add(verification.rivalPosesOfBest());
  verification.readPrints();
  return {verification.verified(), looks.takeShortlist(), admitted};
}

}  // namespace shapeseek
