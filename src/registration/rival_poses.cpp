#include "registration/rival_poses.h"

#include <shapeseek/common/statistics.h>

#include <numbers>
#include <ranges>

namespace shapeseek {
namespace {

// A detail that breaks a symmetry and is not seen stays unseen under a small turn.
std::vector<Alignment> smallTurns(const std::vector<Symmetry>& near_symmetries) {
  std::vector<Alignment> turns;
  for (const Symmetry& symmetry : near_symmetries | std::views::take(3)) {
    const float step = 2 * std::numbers::pi_v<float> /
                       static_cast<float>(symmetry.order > 0 ? symmetry.order : 12);
    const float angle = step * std::ceil(0.4F / step);
    turns.push_back(turnAbout(symmetry, angle));
    if (symmetry.order != 2)
      turns.push_back(turnAbout(symmetry, -angle));
  }
  return turns;
}

// If it is seen, one of the turns takes the points that are off the model onto it.
std::vector<Alignment> turnsOntoModel(const Surfels& off, const DenseModel& model,
                                      const std::vector<Symmetry>& near_symmetries,
                                      float tolerance) {
  const std::vector<Alignment> turns = allTurns(near_symmetries);
  std::vector<float> fits;
  fits.reserve(turns.size());
  for (const Alignment& turn : turns)
    fits.push_back(model.pair(turn.apply(off, off.size())).agreement(tolerance));
  return largest(fits, 2) | std::views::transform([&](std::size_t i) { return turns[i]; }) |
         std::ranges::to<std::vector>();
}

}  // namespace

bool isSamePlace(const Hypothesis& hypothesis, const Alignment& other, const DenseModel& model,
                 float leeway) {
  constexpr float kDetail = 0.035F;  // In radii: a smaller shift is the error of alignment.
  const Alignment& pose = hypothesis.model_from_scan;
  const Alignment motion = pose * other.inverse();
  const Surfels& surface = hypothesis.surface->surfels();
  const float limit = std::max(leeway * pose.scale, kDetail * model.radius());
  if (model.shareOff(motion.apply(surface, 24), limit) > 0.3F)
    return false;
  // A scanned model is itself uneven, so a little may move a little. A handle moves far.
  const std::vector<float> distances = model.pair(motion.apply(surface, 512)).distances();
  return quantile(distances, 0.93) <= limit && quantile(distances, 0.99) <= 1.5F * limit;
}

std::vector<DetailTurn> findDetailTurns(const DenseModel& model,
                                        const std::vector<Symmetry>& near_symmetries) {
  constexpr double kDetailShare = 4e-4;    // Of the surface.
  constexpr float kLeastDistance = 0.03F;  // In radii. Facets and a scan's bumps move less.
  std::vector<DetailTurn> turns;
  for (const Alignment& turn : smallTurns(near_symmetries)) {
    const float distance =
        quantile(model.pair(turn.apply(model.surfels(), model.surfels().size())).distances(),
                 1 - kDetailShare);
    if (distance > kLeastDistance * model.radius() + 5 * model.noise())
      turns.push_back({turn, std::min(distance, model.radius())});
  }
  return turns;
}

std::vector<Hypothesis> rivalPoses(const Scan& scan, const Hypothesis& hypothesis,
                                   const DenseModel& model,
                                   const std::vector<Symmetry>& near_symmetries,
                                   const std::vector<std::uint32_t>& off, float tolerance) {
  constexpr float kLoose = 0.004F;  // Stiffer correspondences push any slide back.
  constexpr float kSlide = 0.2F;    // In sizes: a pose that far off is a wrong one.
  constexpr std::size_t kFewestOff = 4;
  constexpr std::size_t kMostOff = 48;
  const Alignment& pose = hypothesis.model_from_scan;
  std::vector<Alignment> motions =
      model.pair(pose.apply(scan.surfels, 512))
          .looseMotions(tolerance * pose.scale, kLoose, kSlide * scan.size * pose.scale);
  motions.append_range(smallTurns(near_symmetries));
  if (off.size() >= kFewestOff) {
    motions.append_range(turnsOntoModel(pose.apply(scan.surfels.subset(off), kMostOff), model,
                                        near_symmetries, tolerance * pose.scale));
  }

  std::vector<Hypothesis> rivals;
  for (const Alignment& motion : motions) {
    // With nothing left to explain, only another place is of interest.
    if (off.size() >= kFewestOff ||
        !isSamePlace(hypothesis, motion * pose, model, 1.5F * tolerance))
      rivals.emplace_back(hypothesis).model_from_scan = motion * pose;
  }
  return rivals;
}

}  // namespace shapeseek
