#pragma once

#include <shapeseek/geometry/scan.h>
#include <shapeseek/registration/symmetry.h>

#include "registration/hypothesis.h"

namespace shapeseek {

// Whether another pose puts all of the model where the hypothesis does, as its symmetries do.
// `leeway` is in the scan's lengths.
bool isSamePlace(const Hypothesis& hypothesis, const Alignment& other, const DenseModel& model,
                 float leeway);

// Other poses of a hypothesis's model that the scan may not rule out, not yet refined: where the
// model can slide along the scan, or turn almost onto itself. Matching features propose only one
// of such poses. `off` are the scan's surfels that the hypothesis leaves beyond `tolerance`.
std::vector<Hypothesis> rivalPoses(const Scan& scan, const Hypothesis& hypothesis,
                                   const DenseModel& model,
                                   const std::vector<Symmetry>& near_symmetries,
                                   const std::vector<std::uint32_t>& off, float tolerance);

// A small turn of a near symmetry, which takes a detail off the model.
struct DetailTurn {
  Alignment motion;
  float distance;  // That far, for all but a few of the detail's points.
};

std::vector<DetailTurn> findDetailTurns(const DenseModel& model,
                                        const std::vector<Symmetry>& near_symmetries);

}  // namespace shapeseek
