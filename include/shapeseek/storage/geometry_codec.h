#pragma once

#include <shapeseek/common/bytes.h>
#include <shapeseek/geometry/paint.h>

namespace shapeseek {

/** \brief The farthest that packing moves a point, as a share of the longest side of the shape's
 * box: half the diagonal of a cell of the 16-bit grid, and the rounding of floats. */
inline constexpr double kGeometryError = 1.4e-5;

/** \brief A shape as a database keeps it: cleaned, rounded to a grid, reordered and compressed.
 *
 * Every triangle that cleaned() leaves is kept, and so are the unit, and a cloud's sensor pose and
 * normals (to within a degree). The order of a cloud's points does not change the result. Colours
 * follow the geometry, as a Paint.
 * \throws InputError if the shape has no extent.
 */
Bytes packGeometry(const Shape& shape);

/** \brief The shape that packGeometry() packed, without colour, and with its origin at the centre
 * of its box.
 * \throws DatabaseError if the bytes are anything else. */
Shape unpackGeometry(std::string_view packed);

/** \brief The colours that packGeometry() packed, if any. \throws DatabaseError likewise. */
Paint unpackPaint(std::string_view packed);

/** \brief What packGeometry() would have given for the same shape without colour. */
std::string_view withoutPaint(std::string_view packed);

/** \brief Whether a packed shape is the `stored` one, with its colours or with none. */
bool addsNothing(std::string_view packed, std::string_view stored);

}  // namespace shapeseek
