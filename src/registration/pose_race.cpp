#include <shapeseek/common/parallel.h>
#include <shapeseek/common/statistics.h>
#include <shapeseek/registration/icp.h>
#include <shapeseek/registration/pose_race.h>

#include <algorithm>
#include <map>

namespace shapeseek {
namespace {

struct Round {
  std::size_t scan_points;
  std::size_t model_points;
  int steps;              // Of ICP.
  float tolerance;        // Relative to the scan's spread.
  std::size_t survivors;  // In all.
  std::size_t per_model;
};

// Each round costs about as much as the others. More survivors find more, in more time.
const std::array<Round, 4> kRounds{{{32, 384, 0, 0.12F, 200, 16},
                                    {32, 512, 3, 0.07F, 64, 8},
                                    {64, 1024, 4, 0.04F, 24, 5},
                                    {128, 2048, 4, 0.025F, 10, 3}}};

Contacts touch(const SurfelList& outline, Surfels points, std::size_t count) {
  const Surfels& model = outline.surfels();
  const float spacing = std::sqrt(model.area / static_cast<float>(std::min(count, model.size())));
  const std::vector<std::uint32_t> nearest = outline.nearest(points, count, 0.7F * spacing);
  return {std::move(points), model, nearest, 0.65F * spacing};
}

// Whether a motion leaves the first `count` surfels within `tolerance` of the outline.
bool keepsInPlace(const SurfelList& outline, const Alignment& motion, float tolerance,
                  std::size_t count) {
  const std::vector<float> distances =
      touch(outline, motion.apply(outline.surfels(), count), SurfelList::kMostSurfels).distances();
  return quantile(distances, 0.99) <= tolerance;
}

class Race {
 public:
  Race(const Surfels& scan, const RaceOptions& options)
      : scan_(scan), options_(options), centre_(scan.centre()), spread_(scan.spread()) {}

  void refine(Hypothesis& hypothesis, const Round& round) const {
    Alignment& alignment = hypothesis.model_from_scan;
    const float tolerance =
        alignment.scale * std::max(round.tolerance * spread_, 2 * options_.noise);
    const auto contacts = [&] {
      return touch(*hypothesis.outline, alignment.apply(scan_, round.scan_points),
                   round.model_points);
    };
    for (int step = 0; step < round.steps; ++step) {
      const Alignment before = alignment;
      alignment = contacts().step(2 * tolerance, options_.free_scale) * alignment;
      if (distanceBetween(before, alignment) < 0.15F * tolerance)
        break;
    }
    // A large model explains a small scan more easily by chance.
    const float share =
        scan_.area * alignment.scale * alignment.scale / hypothesis.outline->surfels().area;
    hypothesis.score =
        contacts().agreement(tolerance) * std::pow(std::min(share, 0.4F) / 0.4F, 0.04F);
    if (options_.plausibility)
      hypothesis.score *= options_.plausibility(hypothesis, tolerance / alignment.scale);
  }

  std::vector<Hypothesis> survivors(std::vector<Hypothesis> hypotheses, const Round& round) const {
    std::stable_sort(hypotheses.begin(), hypotheses.end(),
                     [](const auto& a, const auto& b) { return a.score > b.score; });
    std::vector<Hypothesis> kept;
    std::map<std::size_t, std::vector<Alignment>> kept_of_model;
    const auto most = static_cast<std::size_t>(std::ceil(options_.breadth * round.survivors));
    for (Hypothesis& hypothesis : hypotheses) {
      if (kept.size() == most)
        break;
      std::vector<Alignment>& better = kept_of_model[hypothesis.model];
      const auto is_repeat_of = [&](const Alignment& other) {
        return repeats(hypothesis, other, round);
      };
      if (better.size() < round.per_model &&
          std::none_of(better.begin(), better.end(), is_repeat_of)) {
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
    const SurfelList& outline = *hypothesis.outline;
    const Alignment motion = hypothesis.model_from_scan * other.inverse();
    const float margin = std::max(1.5F * tolerance, 0.7F * outline.surfels().spacing());
    return keepsInPlace(outline, motion, margin, 32) && keepsInPlace(outline, motion, margin, 160);
  }

  const Surfels& scan_;
  RaceOptions options_;
  Eigen::Vector3f centre_;
  float spread_;
};

}  // namespace

std::vector<Hypothesis> racePoses(const Surfels& scan, std::vector<Hypothesis> hypotheses,
                                  const RaceOptions& options) {
  const Race race(scan, options);
  for (const Round& round : kRounds) {
    parallelFor(hypotheses.size(), [&](std::size_t i) { race.refine(hypotheses[i], round); });
    hypotheses = race.survivors(std::move(hypotheses), round);
    if (options.must_stop && options.must_stop())
      break;
  }
  constexpr float kClose = 0.85F;  // A hypothesis that races worse than this cannot catch up.
  while (!hypotheses.empty() &&
         hypotheses.back().score < kClose * std::max(hypotheses[0].score, options.score_to_beat))
    hypotheses.pop_back();
  return hypotheses;
}

}  // namespace shapeseek
