#pragma once

#include "synthetic/arrangement.h"

namespace shapeseek::synthetic {

/** \brief What a scene has besides its objects: a table, a bin, a room or a hand.
 * \param eye Where the camera is. */
Shape propsFor(const Arrangement& world, SceneLayout layout, const Eigen::Vector3d& eye,
               Random& random);

}  // namespace shapeseek::synthetic
