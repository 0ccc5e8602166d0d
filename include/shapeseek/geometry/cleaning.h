#pragma once

#include <shapeseek/common/shape.h>

namespace shapeseek {

/** \brief The shape without what carries no geometry, such as colour, and with its origin at its
 * box's centre.
 *
 * A cloud loses its organization, its points that are not finite, and the points at exactly
 * (0, 0, 0), which sensors write for no return. A mesh has equal vertices merged, and loses its
 * normals, its degenerate and repeated faces, and the vertices that no face uses.
 * \throws InputError if a face names a point that does not exist.
 */
Shape cleaned(const Shape& shape);

/** \brief cleaned(), with the points multiplied by the unit where that is known. The origin and the
 * sensor stay in the file's coordinates. */
Shape inWorkingCoordinates(const Shape& shape);

}  // namespace shapeseek
