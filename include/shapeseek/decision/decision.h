#pragma once

#include <shapeseek/decision/scan_examiner.h>

namespace shapeseek {

/** \brief What a finding's evidence allows, whatever the other findings. */
enum class Support {
  kNone,      ///< The scan shows something else.
  kPossible,  ///< It fits, but too little was seen to rule out a part that is not stored.
  kSure       ///< It fits, and enough was seen.
};

/** \brief Whether nothing is off the model but noise. Few parts are that alike. */
bool fitsTightly(const Finding& finding);

/** \brief Judges a finding on a cut-out scan. */
Support supportOf(const Finding& finding);

/** \brief Scores findings on the same points, and puts the best first.
 *
 * A score is the mean of (1 + (d / 3 sigma)^2)^-2 over the points, less u times how unlikely the
 * view is in log odds: for what it misses of the model, and for seeing through it. The uncertainty
 * u of that mean is small for a clean scan, and grows where the sensor has bent the surface.
 * \return How many of the first findings the scan cannot tell apart. */
std::size_t rankFindings(std::vector<Finding>& findings);

/** \brief Whether a finding and another pose put all of the model in the same place, to within the
 * noise, as its symmetries do. */
bool isSamePlace(const Finding& one, const Alignment& other, const DenseModel& model);

}  // namespace shapeseek
