#pragma once

#include <shapeseek/registration/dense_model.h>

#include "decision/measures.h"

namespace shapeseek {

// What a sensor measured along each of its rays. The space before each measurement was free, so no
// model can stand there. Threads may share it.
class RangeView {
 public:
  // How what a posed model would show compares with what was measured there.
  struct Comparison {
    ViewMeasures shares;
    DepthImage farthest;  // In each pixel, the greatest depth at which the model could be met.

    // Whether the model stands before a point of the scan.
    bool hides(const Eigen::Vector3f& point) const;
  };

  // The points, as a sensor at `eye` saw them. Each is a square of side `splat`, and at a typical
  // one a pixel is `resolution` wide.
  RangeView(const Points& points, const Eigen::Vector3f& eye, float resolution, float splat);

  // Renders the model, and compares depths to within `tolerance`.
  Comparison compare(const DenseModel& model, const Alignment& model_from_scan,
                     float tolerance) const;

  // A rough compare() without rendering, from a few surfels of a model in the scan's coordinates.
  // It gives the first three shares. What the model hides from itself counts as hidden.
  ViewMeasures glance(const Surfels& model, float tolerance) const;

 private:
  Camera windowOn(const Eigen::Vector3f& centre, float radius) const;

  Eigen::Vector3f eye_;
  DepthImage measured_;
};

}  // namespace shapeseek
