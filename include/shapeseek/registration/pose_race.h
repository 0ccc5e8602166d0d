#pragma once

#include <shapeseek/geometry/surfel_list.h>
#include <shapeseek/registration/alignment.h>

#include <functional>

namespace shapeseek {

/** \brief A guess at which model a scan shows, and where. */
struct Hypothesis {
  std::size_t model = 0;                      ///< The caller's number for the model.
  std::shared_ptr<const SurfelList> outline;  ///< That model's outer surface.
  Alignment model_from_scan;                  ///< Between their working coordinates.
  float score = 0;                            ///< From 0 to 1. Compares within one round of a race.
};

/** \brief How a race is run. */
struct RaceOptions {
  float noise = 0;                       ///< The deviation of the scan's points.
  bool free_scale = false;               ///< Whether ICP may change the size.
  float breadth = 1;                     ///< Scales how many hypotheses survive each round.
  float score_to_beat = 0;               ///< The best of an earlier race, or the least of use.
  std::function<bool()> must_stop = {};  ///< Asked after each round, if given.
  /** \brief If given, a factor on each score from what else is known, within the given length. */
  std::function<float(const Hypothesis&, float tolerance)> plausibility = {};
};

/** \brief Refines many rough hypotheses into a few good ones, best first.
 *
 * The first round tests a few dozen points against a coarse outline. Each later one drops the worse
 * hypotheses and those that have converged onto a better one, and runs ICP on the rest with more
 * points, a finer outline and a tighter tolerance. Those that end far behind the best are dropped
 * too. \param scan In the order of coarseToFine().
 */
std::vector<Hypothesis> racePoses(const Surfels& scan, std::vector<Hypothesis> hypotheses,
                                  const RaceOptions& options);

}  // namespace shapeseek
