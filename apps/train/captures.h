#pragma once

#include <shapeseek/synthetic/scenes.h>

#include "catalogue.h"

namespace shapeseek::train {

struct Capture {
  Shape cloud;
  Pose scan_from_model;
};

// The faults of any sensor, for pixels of the given width at the object. With `is_biased` false,
// it is a well calibrated one that has only noise.
SensorFaults drawFaults(bool is_biased, float pixel, Random& random);

// A part as a sensor and a pipeline deliver it, cut out from among other items: one view, several
// fused views or a piece. The cloud may have too few points to be of use.
Capture captureCutOut(const Shape& part, bool is_biased, const std::vector<Item>& others,
                      Random& random);

// What a pipeline does to a cloud: a voxel grid of about the given cell, thinning, another frame.
// Returns the motion.
Pose deliver(Shape& cloud, float cell, Random& random);

}  // namespace shapeseek::train
