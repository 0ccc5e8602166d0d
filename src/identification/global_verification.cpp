#include "identification/global_verification.h"

#include <algorithm>

#include "decision/decision.h"

namespace shapeseek {
namespace {

// The share of one model that is inside another.
float shareInside(const VerifiedHypothesis& one, const VerifiedHypothesis& other) {
  const SurfelList& surface = *other.hypothesis.surface;
  const Alignment motion =
      other.hypothesis.model_from_scan * one.hypothesis.model_from_scan.inverse();
  if (motion.translation.norm() > one.model.radius * one.size + other.model.radius * other.size)
    return 0;
  const Surfels moved = motion.apply(one.hypothesis.surface->surfels(), 128);
  const std::vector<std::uint32_t> nearest = surface.nearest(moved, SurfelList::kMostSurfels, 0);
  std::size_t inside = 0;
  for (std::size_t i = 0; i < moved.size(); ++i) {
    const Eigen::Vector3f offset = moved.points[i] - surface.surfels().points[nearest[i]];
    const float depth = -offset.dot(surface.surfels().normals[nearest[i]]);
    // Beside a thin sheet, the nearest surfel may be the far side's.
    inside += depth > std::max(2 * other.tolerance, 0.9F * offset.norm()) ? 1 : 0;
  }
  return static_cast<float>(inside) / static_cast<float>(moved.size());
}

}  // namespace

GlobalVerification::GlobalVerification(const std::vector<Candidate>& candidates,
                                       std::size_t surfels, double min_probability)
    : is_unclaimed_(surfels, 1) {
  std::vector<const Candidate*> likely;
  for (const Candidate& candidate : candidates) {
    if (totalProbability(candidate.likely()) >= min_probability)
      likely.push_back(&candidate);
  }
  std::ranges::stable_sort(likely, std::greater(), [](const Candidate* candidate) {
    return totalProbability(candidate->likely()) * static_cast<float>(candidate->explained.size());
  });
  for (const Candidate* candidate : likely) {
    if (!fitsAmongObjects(*candidate))
      continue;
    for (const std::uint32_t surfel : candidate->explained)
      is_unclaimed_[surfel] = 0;
    objects_.push_back(*candidate);
  }
}

bool GlobalVerification::fitsAmongObjects(const Candidate& candidate) const {
  constexpr float kMostInside = 0.15F;  // Touching parts, and thin ones, seem to overlap a little.
  const Region& own = candidate.explained;
  const std::size_t unclaimed =
      std::ranges::count_if(own, [&](std::uint32_t i) { return is_unclaimed_[i] == 1; });
  const VerifiedHypothesis& best = candidate.verified[0];
  return 4 * unclaimed >= 3 * own.size() &&
         std::ranges::all_of(objects_, [&](const Candidate& object) {
           return shareInside(best, object.verified[0]) <= kMostInside &&
                  shareInside(object.verified[0], best) <= kMostInside;
         });
}

}  // namespace shapeseek
