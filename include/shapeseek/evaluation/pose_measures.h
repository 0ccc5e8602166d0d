#pragma once

#include <shapeseek/evaluation/pose_judge.h>

namespace shapeseek {

/** \brief Counts of how identification did. Those of several scans add up. */
struct IdentificationTally {
  std::size_t scans = 0;            ///< Of stored models.
  std::size_t first = 0;            ///< The first result has the true name.
  std::size_t sure = 0;             ///< A match, right in name and pose.
  std::size_t found = 0;            ///< That, or ambiguous with the truth among the first three.
  std::size_t wrong_match = 0;      ///< A match that is wrong in name or pose.
  std::size_t strangers = 0;        ///< Scans of no stored model.
  std::size_t false_match = 0;      ///< Strangers that got a match.
  std::size_t false_ambiguous = 0;  ///< Strangers that were called ambiguous.
  std::vector<PoseError> errors;    ///< Of those found whose true pose is known.

  /** \brief Adds another tally. */
  IdentificationTally& operator+=(const IdentificationTally& other);

  /** \brief Whether every scan was found, and no stranger got a match. */
  bool isFaultless() const { return found == scans && false_match == 0; }
};

/** \brief Counts of how detection did. Those of several scenes add up. */
struct DetectionTally {
  std::size_t present = 0;        ///< True objects of stored models.
  std::size_t reported = 0;       ///< Results.
  std::size_t right = 0;          ///< Results that are right, each for a true object of its own.
  std::vector<PoseError> errors;  ///< Of the right ones whose true pose is known.

  /** \brief Adds another tally. */
  DetectionTally& operator+=(const DetectionTally& other);

  /** \brief Whether every object was found, and nothing else. */
  bool isFaultless() const { return right == present && right == reported; }
};

/** \brief The tally of one scan. */
IdentificationTally tally(const PoseJudge& judge, const Identification& answer,
                          const TrueObject& truth);

/** \brief The tally of one scene. The results claim true objects in their order, best first. */
DetectionTally tally(const PoseJudge& judge, const std::vector<Recognition>& results,
                     std::vector<TrueObject> truths);

/** \brief The turn and the distance that a share of the errors lie below; 0.5 for the medians. */
PoseError quantile(const std::vector<PoseError>& errors, double share);

}  // namespace shapeseek
