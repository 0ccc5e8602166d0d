#include "identification/assembly.h"

#include <shapeseek/decision/scene_odds.h>

namespace shapeseek {
namespace {

// The share of one model that is inside another.
float shareInside(const Finding& one, const Finding& other) {
  const SurfelList& outline = *other.hypothesis.outline;
  const Alignment motion =
      other.hypothesis.model_from_scan * one.hypothesis.model_from_scan.inverse();
  if (motion.translation.norm() > one.radius + other.radius)
    return 0;
  const Surfels moved = motion.apply(one.hypothesis.outline->surfels(), 128);
  const std::vector<std::uint32_t> nearest = outline.nearest(moved, SurfelList::kMostSurfels, 0);
  std::size_t inside = 0;
  for (std::size_t i = 0; i < moved.size(); ++i) {
    const Eigen::Vector3f offset = moved.points[i] - outline.surfels().points[nearest[i]];
    const float depth = -offset.dot(outline.surfels().normals[nearest[i]]);
    // Beside a thin sheet, the nearest surfel may be the far side's.
    inside += depth > std::max(2 * other.tolerance, 0.9F * offset.norm()) ? 1 : 0;
  }
  return static_cast<float>(inside) / static_cast<float>(moved.size());
}

}  // namespace

Assembly::Assembly(const std::vector<Candidate>& candidates, std::size_t surfels) {
  std::vector<const Candidate*> left;
  for (const Candidate& candidate : candidates) {
    if (logOddsInScene(candidate.findings[0], candidate.beside.size()) > 0)
      left.push_back(&candidate);
  }
  std::stable_sort(left.begin(), left.end(), [](const Candidate* a, const Candidate* b) {
    return a->strength > b->strength;
  });

  // Dropping an unlikely one frees its place for another, and leaves its neighbours less likely.
  std::vector<const Candidate*> chosen;
  for (std::size_t before = ~0U; left.size() < before;) {
    chosen.clear();
    is_unclaimed_.assign(surfels, 1);
    for (const Candidate* candidate : left) {
      if (!fitsAmong(*candidate, chosen))
        continue;
      for (const std::uint32_t surfel : candidate->explained)
        is_unclaimed_[surfel] = 0;
      chosen.push_back(candidate);
    }
    before = left.size();
    for (const Candidate* candidate : chosen) {
      if (!isLikely(*candidate))
        left.erase(std::find(left.begin(), left.end(), candidate));
    }
  }
  objects_.reserve(chosen.size());
  for (const Candidate* candidate : chosen)
    objects_.push_back(*candidate);
}

bool Assembly::fitsAmong(const Candidate& candidate,
                         const std::vector<const Candidate*>& chosen) const {
  constexpr float kMostInside = 0.15F;  // Touching parts, and thin ones, seem to overlap a little.
  const Region& own = candidate.explained;
  const std::size_t unclaimed =
      std::count_if(own.begin(), own.end(), [&](std::uint32_t i) { return is_unclaimed_[i] == 1; });
  const Finding& finding = candidate.findings[0];
  return 4 * unclaimed >= 3 * own.size() &&
         std::all_of(chosen.begin(), chosen.end(), [&](const Candidate* object) {
           return shareInside(finding, object->findings[0]) <= kMostInside &&
                  shareInside(object->findings[0], finding) <= kMostInside;
         });
}

bool Assembly::isLikely(const Candidate& candidate) const {
  const std::size_t accounted =
      std::count_if(candidate.beside.begin(), candidate.beside.end(),
                    [&](std::uint32_t i) { return is_unclaimed_[i] == 0; });
  // What several stored models fit equally, one that is not stored may fit too.
  return logOddsInScene(candidate.findings[0], accounted) >
         std::log(static_cast<float>(candidate.findings.size()));
}

}  // namespace shapeseek
