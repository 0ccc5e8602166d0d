#pragma once

#include <shapeseek/registration/dense_model.h>

namespace shapeseek {

/** \brief What a sensor measured along each of its rays. The space before each measurement was
 * free, so no model can stand there. Threads may share it. */
class RangeView {
 public:
  /** \brief How what a posed model would show compares with what was measured there. What the
   * three shares leave over has no measurement. */
  struct Shares {
    float confirmed = 0;  ///< The model was measured.
    float hidden = 0;     ///< Something before the model was measured.
    float violated = 0;   ///< Something behind it was: the sensor saw through.
  };

  /** \brief The shares of a model's pixels, and the depths that they were judged by. */
  struct Comparison : Shares {
    /** \brief The share of the confirmed silhouette behind which the depth falls away. It is low
     * for a model that merely fits into a larger surface. */
    float outlined = 0;
    DepthImage farthest;  ///< In each pixel, the greatest depth at which the model could be met.

    /** \brief Whether the model stands before a point of the scan. */
    bool hides(const Eigen::Vector3f& point) const;
  };

  /** \brief The points, as a sensor at `eye` saw them. Each is a square of side `splat`, and at a
   * typical one a pixel is `resolution` wide. */
  RangeView(const Points& points, const Eigen::Vector3f& eye, float resolution, float splat);

  /** \brief Renders the model, and compares depths to within `tolerance`. */
  Comparison compare(const DenseModel& model, const Alignment& model_from_scan,
                     float tolerance) const;

  /** \brief A rough compare() without rendering, from a few surfels of a model in the scan's
   * coordinates. Those that the model hides from itself count as hidden. */
  Shares glance(const Surfels& model, float tolerance) const;

 private:
  Camera windowOn(const Eigen::Vector3f& centre, float radius) const;

  Eigen::Vector3f eye_;
  DepthImage measured_;
};

}  // namespace shapeseek
