#pragma once

#include <shapeseek/registration/dense_model.h>

namespace shapeseek {

/** \brief An axis about which a model turns onto itself. */
struct Symmetry {
  Eigen::Vector3d point;  ///< On the axis.
  Eigen::Vector3d axis;   ///< Unit length.
  int order = 0;          ///< A turn of 360 / order degrees does it; 0 where every turn does.
};

/** \brief The axes about which a model turns onto itself, to within 1% of its diameter, in its
 * working coordinates. A body of revolution has endless half-turns, and a ball endless axes: a few
 * of them stand for all.
 * \param model The model.
 * \param surface Its outer surface, from coarse to fine.
 * \param detail The share of that surface which may break a symmetry, as a keyway does.
 * \param leeway How far the rest may move off the surface, in the model's radii. */
std::vector<Symmetry> findSymmetries(const DenseModel& model, const Surfels& surface,
                                     float detail = 0, float leeway = 0.02F);

/** \brief The turn about a symmetry's axis by an angle in radians. */
Alignment turnAbout(const Symmetry& symmetry, float angle);

/** \brief Every turn about the first axis, in 60 steps if any will do, alone and after one step
 * about each of the next two. */
std::vector<Alignment> allTurns(const std::vector<Symmetry>& symmetries);

}  // namespace shapeseek
