#pragma once

#include "identification/region_search.h"

namespace shapeseek {

// The strongest likely candidates that hold together: no two explain the same points or fill the
// same space.
class GlobalVerification {
 public:
  // A candidate is likely if its best hypothesis and that one's rivals reach `min_probability`.
  GlobalVerification(const std::vector<Candidate>& candidates, std::size_t surfels,
                     double min_probability);

  const std::vector<Candidate>& objects() const { return objects_; }

  // For each surfel of the scene, whether no object explains it.
  const Marks& isUnclaimed() const { return is_unclaimed_; }

 private:
  bool fitsAmongObjects(const Candidate& candidate) const;

  std::vector<Candidate> objects_;
  Marks is_unclaimed_;
};

}  // namespace shapeseek
