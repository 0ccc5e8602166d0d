#pragma once

#include <shapeseek/features/describer.h>

namespace shapeseek {

/** \brief Describes clouds point for point, as PCL's estimators do, instead of sampling them.
 *
 * All finite points of `surface` are the support. A PointDescriber gives a row for each point of
 * `input`, which is NaN for a point that is not finite. Any other describer finds keypoints of its
 * own on `surface`. Normals that are missing are estimated. Positions are in the clouds' own
 * coordinates.
 * \throws InputError if `surface` has too little in it to describe.
 */
Features describeCloud(const Describer& describer, const Shape& input, const Shape& surface);

}  // namespace shapeseek
