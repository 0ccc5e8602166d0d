#pragma once

#include <shapeseek/geometry/camera.h>

#include <limits>

namespace shapeseek {

/** \brief What a camera sees, row by row. */
struct DepthImage {
  /** \brief The depth of a pixel that sees nothing. */
  static constexpr float kEmpty = std::numeric_limits<float>::infinity();

  Camera camera;                      ///< What took the image.
  std::vector<float> depth;           ///< Along the optical axis, or kEmpty.
  std::vector<std::uint32_t> source;  ///< The triangle or point seen, where the depth is finite.

  /** \brief The depth of a pixel, which may lie outside the image. */
  float at(int u, int v) const {
    const bool is_inside = u >= 0 && v >= 0 && u < camera.width && v < camera.height;
    return is_inside ? depth[v * camera.width + u] : kEmpty;
  }
};

/** \brief Renders both sides of every triangle that lies wholly in front of the camera. */
DepthImage renderMesh(const Shape& mesh, const Camera& camera);

/** \brief Renders each point as a square of side `size` that faces the camera, and is at least one
 * pixel large. */
DepthImage renderPoints(const Points& points, float size, const Camera& camera);

}  // namespace shapeseek
