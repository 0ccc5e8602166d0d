#pragma once

#include <shapeseek/geometry/viewpoint.h>
#include <shapeseek/registration/alignment.h>

#include "geometry/range_image.h"

namespace shapeseek {

// What a scene looks like from one place. A cloud gives the same view in any frame and order,
// organized or not.
struct SceneView {
  // Resamples the points at their own density. A view has no levels if there are too few.
  SceneView(const Points& points, const Viewpoint& viewpoint, Shape colored_points = {});

  // The coarsest level whose pixels are at most so wide at the given depth, or else the finest.
  std::size_t levelFor(float pixel_width, float depth) const;

  // Whether a point of the scene is in the frame, and not hidden.
  bool shows(const Eigen::Vector3f& point) const;

  Alignment camera_from_scene;
  std::vector<RangeImage> levels;  // Each has pixels twice as wide as the one before.
  float pitch = 0;  // Between the points' rays, in radians. The finest pixels may be narrower.
  bool is_guessed;  // Whether the sensor may have stood somewhere else.
  Shape colored;  // Some of the points with their colours, if they have any. In the camera's frame.
};

}  // namespace shapeseek
