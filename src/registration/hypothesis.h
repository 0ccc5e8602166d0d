#pragma once

#include <shapeseek/geometry/surfel_list.h>
#include <shapeseek/registration/alignment.h>

namespace shapeseek {

// A guess at which model a scan shows, and where.
struct Hypothesis {
  std::size_t model = 0;                      // The caller's number for the model.
  std::shared_ptr<const SurfelList> surface;  // A sample of that model's outer surface.
  Alignment model_from_scan;                  // Between their working coordinates.
  float score = 0;  // From 0 to 1. Compares only within one round of prunePoses().
};

}  // namespace shapeseek
