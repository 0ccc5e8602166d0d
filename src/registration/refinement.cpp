#include "registration/refinement.h"

#include <shapeseek/common/parallel.h>
#include <shapeseek/common/statistics.h>

#include <algorithm>
#include <map>
#include <ranges>

namespace shapeseek {
namespace {

struct Round {
  std::size_t scan_points;
  std::size_t model_points;
  int iterations;         // Of ICP.
  float tolerance;        // Relative to the scan's spread.
  std::size_t survivors;  // In all.
  std::size_t per_model;
  float lag;  // A hypothesis that is farther behind the best score does not catch up.
};

// Each round costs about as much as the others. More survivors find more, in more time.
constexpr std::array<Round, PruningOptions::kAllRounds> kRounds{
    {{32, 384, 0, 0.12F, 200, 16, 0.55F},
     {32, 512, 3, 0.07F, 64, 8, 0.33F},
     {64, 1024, 3, 0.04F, 24, 5, 0.22F},
     {128, 2048, 2, 0.025F, 8, 3, 0.1F}}};

// Whether a motion leaves the first `count` surfels within `tolerance` of the surface.
bool keepsInPlace(const SurfelList& surface, const Alignment& motion, float tolerance,
                  std::size_t count) {
  const Correspondences pairs =
      pairWithSample(surface, SurfelList::kMostSurfels, motion.apply(surface.surfels(), count));
  return quantile(pairs.distances(), 0.99) <= tolerance;
}

class Pruning {
 public:
  Pruning(const Surfels& scan, const PruningOptions& options)
      : scan_(scan), options_(options), centre_(scan.centre()), spread_(scan.spread()) {}

  void refine(Hypothesis& hypothesis, const Round& round) const {
    Alignment& pose = hypothesis.model_from_scan;
    const float tolerance = std::max(round.tolerance * spread_, 2 * options_.noise);
    const auto pair = [&](Surfels moved, float /*width*/) {
      return pairWithSample(*hypothesis.surface, round.model_points, std::move(moved));
    };
    pose = icp(scan_, pair, pose,
               {{{round.scan_points, round.iterations, 2 * tolerance}}, options_.free_scale});
    // A large model explains a small scan more easily by chance.
    const float share = scan_.area * pose.scale * pose.scale / hypothesis.surface->surfels().area;
    hypothesis.score =
        pair(pose.apply(scan_, round.scan_points), 0).agreement(pose.scale * tolerance) *
        std::pow(std::min(share, 0.4F) / 0.4F, 0.04F);
    if (options_.plausibility)
      hypothesis.score *= options_.plausibility(hypothesis, tolerance);
  }

  std::vector<Hypothesis> survivors(std::vector<Hypothesis> hypotheses, const Round& round) const {
    std::ranges::stable_sort(hypotheses, std::greater(), &Hypothesis::score);
    std::vector<Hypothesis> kept;
    std::map<std::size_t, std::vector<Alignment>> kept_of_model;
    const auto most = static_cast<std::size_t>(std::ceil(options_.breadth * round.survivors));
    const bool is_one_model = std::ranges::all_of(
        hypotheses, [&](const Hypothesis& one) { return one.model == hypotheses[0].model; });
    const std::size_t per_model = is_one_model ? most : round.per_model;
    const float best = std::max(hypotheses[0].score, options_.score_to_beat);
    for (Hypothesis& hypothesis : hypotheses) {
      if (kept.size() == most || hypothesis.score < best - round.lag)
        break;
      std::vector<Alignment>& better = kept_of_model[hypothesis.model];
      const auto is_repeat_of = [&](const Alignment& other) {
        return repeats(hypothesis, other, round);
      };
      if (better.size() < per_model && std::ranges::none_of(better, is_repeat_of)) {
        better.push_back(hypothesis.model_from_scan);
        kept.push_back(std::move(hypothesis));
      }
    }
    return kept;
  }

 private:
  // About how far apart two alignments put a typical point of the scan.
  float distanceBetween(const Alignment& a, const Alignment& b) const {
    return (a * centre_ - b * centre_).norm() +
           0.6F * spread_ * (a.scale * a.rotation - b.scale * b.rotation).norm();
  }

  bool repeats(const Hypothesis& hypothesis, const Alignment& other, const Round& round) const {
    const float tolerance = other.scale * round.tolerance * spread_;
    if (distanceBetween(hypothesis.model_from_scan, other) < 2 * tolerance)
      return true;
    if (round.model_points < 1024)
      return false;  // Poses are still too rough for a symmetry to show.
    const SurfelList& surface = *hypothesis.surface;
    const Alignment motion = hypothesis.model_from_scan * other.inverse();
    const float margin = std::max(1.5F * tolerance, 0.7F * surface.surfels().spacing());
    return keepsInPlace(surface, motion, margin, 32) && keepsInPlace(surface, motion, margin, 160);
  }

  const Surfels& scan_;
  const PruningOptions& options_;
  Eigen::Vector3f centre_;
  float spread_;
};

}  // namespace

Correspondences pairWithSample(const SurfelList& surface, std::size_t count, Surfels points) {
  const Surfels& model = surface.surfels();
  const float spacing = std::sqrt(model.area / static_cast<float>(std::min(count, model.size())));
  const std::vector<std::uint32_t> nearest = surface.nearest(points, count, 0.7F * spacing);
  return {std::move(points), model, nearest, 0.65F * spacing};
}

std::vector<Hypothesis> prunePoses(const Surfels& scan, std::vector<Hypothesis> hypotheses,
                                   const PruningOptions& options) {
  const Pruning pruning(scan, options);
  for (const Round& round : kRounds | std::views::take(options.rounds)) {
    if (hypotheses.empty())
      break;
    parallelFor(hypotheses.size(), [&](std::size_t i) { pruning.refine(hypotheses[i], round); });
    hypotheses = pruning.survivors(std::move(hypotheses), round);
    if (options.must_stop && options.must_stop())
      break;
  }
  return hypotheses;
}

Alignment refinePose(const Scan& scan, const DenseModel& model, const Alignment& model_from_scan,
                     bool free_scale) {
  const auto width = [&](float sizes) { return std::max(sizes * scan.size, 6 * scan.scatter); };
  // Sensors swell and eat outlines, so they only place what the surfaces then leave alone.
  return icp(scan.surfels, model.pairing(), model_from_scan,
             {{{256, free_scale ? 10 : 4, width(0.12F), 48},
               {384, 4, width(0.05F)},
               {1024, 2, width(0.025F)}},
              free_scale,
              &scan.outline});
}

}  // namespace shapeseek
