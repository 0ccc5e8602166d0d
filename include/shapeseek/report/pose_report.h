#pragma once

#include <shapeseek/evaluation/pose_measures.h>
#include <shapeseek/report/json.h>

namespace shapeseek {

/** \brief How a group of files did. */
template <typename Tally>
struct PoseGroup {
  std::string name;                 ///< "all", or the user's own.
  Tally tally = {};                 ///< Of its files together.
  std::vector<std::string> missed;  ///< The files whose answers were not all right.
};

/** \brief A group's shares and errors as `shapeseek evaluate --poses --json` prints them. A share
 * of nothing is null. */
Json poseGroupJson(const PoseGroup<IdentificationTally>& group);

/** \copydoc poseGroupJson */
Json poseGroupJson(const PoseGroup<DetectionTally>& group);

/** \brief A table for a person, and the first group's first misses. */
std::string poseGroupsText(const std::vector<PoseGroup<IdentificationTally>>& groups);

/** \copydoc poseGroupsText */
std::string poseGroupsText(const std::vector<PoseGroup<DetectionTally>>& groups);

}  // namespace shapeseek
