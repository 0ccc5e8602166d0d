#pragma once

#include <shapeseek/common/bytes.h>
#include <shapeseek/common/shape.h>

namespace shapeseek {

/** \brief The farthest that packing moves a point, as a share of the longest side of the shape's
 * box: half the diagonal of a cell of the 16-bit grid, and the rounding of floats. */
inline constexpr double kGeometryError = 1.4e-5;

/** \brief A shape as a database keeps it: cleaned, rounded to a grid, reordered and compressed.
 *
 * Every triangle that cleaned() leaves is kept, and so are the unit, and a cloud's sensor pose and
 * normals (to within a degree). The order of a cloud's points does not change the result.
 * \throws InputError if the shape has no extent.
 */
Bytes packGeometry(const Shape& shape);

/** \brief The shape that packGeometry() packed, with its origin at the centre of its box.
 * \throws DatabaseError if the bytes are anything else. */
Shape unpackGeometry(std::string_view packed);

}  // namespace shapeseek
