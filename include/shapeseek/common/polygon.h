#pragma once

#include <shapeseek/common/shape.h>

namespace shapeseek {

/** \brief The corners of a closed loop in a plane, in either direction. */
using Outline = std::vector<Eigen::Matrix<double, 2, 1, Eigen::DontAlign>>;

/** \brief Positive if the loop runs counter-clockwise. */
double signedArea(const Outline& outline);

/** \brief Splits a polygon into triangles that are wound as it is, by clipping ears.
 *
 * Indices count through the outline's corners, then through each hole's. Holes lie inside the
 * outline and apart. A loop of n corners without holes always gives n - 2 triangles, even if it
 * crosses itself. Time is linear for a convex polygon and about quadratic otherwise.
 */
std::vector<Triangle> triangulate(const Outline& outline, const std::vector<Outline>& holes = {});

/** \brief Takes the `count` triangles that fan out from a face's first corner. If some of them lie
 * outside the face, as many others that cover it exactly take their place.
 * \throws InputError if such a face has more than 10,000 corners. */
void mendConcaveFan(const Points& points, Triangle* triangles, std::size_t count);

}  // namespace shapeseek
