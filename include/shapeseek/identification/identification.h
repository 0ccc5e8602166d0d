#pragma once

#include <shapeseek/decision/evidence.h>
#include <shapeseek/indexing/model_filter.h>
#include <shapeseek/registration/symmetry.h>

namespace shapeseek {

/** \brief The least probability of a match, unless the caller asks for another. */
inline constexpr double kMatchProbability = 0.67;

/** \brief The same of a detection. It is lower, since a robot takes the likeliest of a scene's
 * objects first, and then sees the others better. */
inline constexpr double kDetectionProbability = 0.4;

/** \brief Throws UsageError unless it is above 0 and at most 1. */
void checkMinProbability(double probability);

/** \brief A rough pose that is already known, such as the last frame's. */
struct PoseGuess {
  std::string model;     ///< The stored model's name.
  Pose scan_from_model;  ///< As in Recognition.
};

/** \brief What a caller knows beyond the scan. Its unit and sensor pose are in the Shape. */
struct IdentifyOptions {
  std::size_t top = 10;            ///< The most results to return.
  ModelFilter filter;              ///< The models that are possible.
  bool any_scale = false;          ///< Find the size too, as photogrammetry needs.
  std::optional<PoseGuess> guess;  ///< Tried first. If it is sure, no other is sought.
  /** \brief In seconds. When they are over, the best so far comes back, marked as cut short. */
  std::optional<double> time_budget;
  /** \brief Asked often, from any thread. True ends the query like a spent time budget. */
  std::function<bool()> is_cancelled;
  /** \brief The first result is a match from this probability on. Above 0, and at most 1. */
  double min_probability = kMatchProbability;
  std::size_t substitutes = 3;  ///< How many to offer if there is no match.
};

/** \brief A stored model, placed in a scan. */
struct Recognition {
  std::string model;  ///< Its name.
  Metadata metadata;  ///< As stored with it.
  double score = 0;   ///< From 0 to 1: how well it accounts for the scan.
  /** \brief Takes points of the model's file, times `scale`, to the scan's coordinates. Empty where
   * no alignment was found. */
  std::optional<Pose> scan_from_model;
  double scale = 1;   ///< 1, unless the units differ or the size was searched for.
  Evidence evidence;  ///< How it agrees with the scan. Lengths are in the scan's unit.
  /** \brief Turns of the model onto itself, in its file's coordinates. If S is one,
   * `scan_from_model * S` is as true a pose. Filled for verified results. */
  std::vector<Symmetry> symmetries;
  /** \brief That this is the right model in a right pose. Of results with 0.8, four in five are. */
  double probability = 0;
};

/** \brief A stored model that is near to a shape at true size. Lengths are in the shape's unit. */
struct Substitute {
  std::string model;                 ///< Its name.
  Metadata metadata;                 ///< As stored with it.
  Pose scan_from_model;              ///< As in Recognition.
  double scale = 1;                  ///< As in Recognition.
  Eigen::Vector3d dimensions;        ///< The sides of a tight box around it, the longest first.
  Eigen::Vector3d query_dimensions;  ///< The shape's extent along the same axes.
  double deviation = 0;              ///< The root mean square distance between the two.
  double largest_deviation = 0;      ///< Single outliers aside.
};

/** \brief The answer to "which stored model is this scan?". */
struct Identification {
  /** \brief The first result has at least the probability that was asked, and does not differ. */
  bool match = false;
  /** \brief No match, but the scan may well show one of the results: several fit, or the first
   * leaves too much doubt. */
  bool ambiguous = false;
  bool cut_short = false;  ///< The search was ended early. Neither of the above is then true.
  std::vector<Recognition> results;  ///< Best first.
  /** \brief Where nothing fits, but a model would if the scan's coordinates were multiplied by a
   * ratio of two common units: that ratio. */
  std::optional<double> unit_ratio;
  std::size_t rivals = 0;  ///< If ambiguous: how many results after the first fit as well.
  std::string reason;      ///< Unless it is a match: one sentence on why, and what to try.
  /** \brief No match and not ambiguous: the scan is mostly the first result, but some of it is
   * chipped, broken off, worn, longer or bored otherwise. */
  bool differs = false;
  /** \brief Unless it is a match or was cut short: the stored models that come nearest. */
  std::vector<Substitute> substitutes = {};
};

}  // namespace shapeseek
