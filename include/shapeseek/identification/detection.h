#pragma once

#include <shapeseek/identification/identification.h>

namespace shapeseek {

/** \brief What a caller knows beyond the scene. Its unit and sensor pose are in the Shape. */
struct DetectOptions {
  ModelFilter filter;  ///< The models that are possible.
  /** \brief In seconds. When they are over, what was found comes back, marked as cut short. */
  std::optional<double> time_budget;
  /** \brief Asked often, from any thread. True ends the query like a spent time budget. */
  std::function<bool()> is_cancelled;
  /** \brief Objects are listed from this probability on. Above 0, and at most 1. */
  double min_probability = kDetectionProbability;
};

/** \brief One verified object of a scene. Its evidence counts the scene's points near the model. */
struct Detection : Recognition {
  std::vector<std::uint32_t> indices;  ///< The scene's points that lie on it, ascending.
  /** \brief Other models or poses that explain those points equally; empty when it is sure. */
  std::vector<Recognition> rivals;
};

/** \brief The answer to "which stored models are in this scene?". */
struct Detections {
  std::vector<Detection> results;  ///< Each object once, best first. No two share a point.
  bool cut_short = false;          ///< The search was ended early, so objects may be missing.
  std::string reason;              ///< If there is no object: one sentence on why, and what to try.
};

}  // namespace shapeseek
