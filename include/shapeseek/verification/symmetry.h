#pragma once

#include <shapeseek/verification/dense_model.h>
#include <shapeseek/verification/evidence.h>

namespace shapeseek {

/** \brief The axes about which a model turns onto itself, to within 1% of its diameter, in its
 * working coordinates. A body of revolution has endless half-turns, and a ball endless axes: a few
 * of them stand for all.
 * \param model The model.
 * \param outline Its outer surface, from coarse to fine. */
std::vector<Symmetry> findSymmetries(const DenseModel& model, const Surfels& outline);

}  // namespace shapeseek
