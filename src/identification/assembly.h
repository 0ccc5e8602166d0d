#pragma once

#include "identification/scene_search.h"

namespace shapeseek {

// The strongest candidates that hold together. No two explain the same points or fill the same
// space, and each is likely given the others, which account for some of the clutter beside it.
class Assembly {
 public:
  Assembly(const std::vector<Candidate>& candidates, std::size_t surfels);

  const std::vector<Candidate>& objects() const { return objects_; }

  // For each surfel of the scene, whether no object explains it.
  const Marks& isUnclaimed() const { return is_unclaimed_; }

 private:
  bool fitsAmong(const Candidate& candidate, const std::vector<const Candidate*>& chosen) const;
  bool isLikely(const Candidate& candidate) const;

  std::vector<Candidate> objects_;
  Marks is_unclaimed_;
};

}  // namespace shapeseek
