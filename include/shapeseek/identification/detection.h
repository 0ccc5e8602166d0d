#pragma once

#include <shapeseek/identification/identification.h>

namespace shapeseek {

/** \brief How a scene's objects are sorted. */
enum class DetectionOrder {
  kProbability,  ///< The likeliest first.
  kPick,         ///< Those that nothing lies on first, and of those the nearest to the sensor.
};

/** \brief The order called "probability" or "pick"; throws UsageError for any other. */
DetectionOrder detectionOrderNamed(std::string_view name);

/** \brief What a caller knows beyond the scene. Its unit and sensor pose are in the Shape. */
struct DetectOptions {
  ModelFilter filter;  ///< The models that are possible.
  /** \brief In seconds. When they are over, what was found comes back, marked as cut short. */
  std::optional<double> time_budget;
  /** \brief Asked often, from any thread. True ends the query like a spent time budget. */
  std::function<bool()> is_cancelled;
  /** \brief Objects are listed from this probability on. Above 0, and at most 1. */
  double min_probability = kDetectionProbability;
  DetectionOrder order = DetectionOrder::kProbability;  ///< Of the results.
};

/** \brief One verified object of a scene. Its evidence counts the rays that meet the model. */
struct Detection : Recognition {
  std::vector<std::uint32_t> indices;  ///< The scene's points that lie on it, ascending.
  /** \brief Other models or poses that explain those points equally; empty when it is sure. */
  std::vector<Recognition> rivals;
  /** \brief The share of its silhouette that is in the frame, and that nothing hides. */
  double visible = 0;
  std::vector<std::size_t> covered_by = {};  ///< The results that lie on it, by their positions.
  /** \brief Of the pose, row by row, as in ROS: its translation, then small turns about the scene's
   * x, y and z axes in radians. It is large along whatever the scan leaves free. */
  std::array<double, 36> covariance = {};
  std::optional<std::uint64_t> id = {};  ///< From a Tracker: it stays with the object.
};

/** \brief The answer to "which stored models are in this scene?". */
struct Detections {
  std::vector<Detection> results;  ///< Each object once. No two share a point.
  bool cut_short = false;          ///< The search was ended early, so objects may be missing.
  std::string reason;              ///< If there is no object: one sentence on why, and what to try.
};

}  // namespace shapeseek
