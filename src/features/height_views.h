#pragma once

#include <shapeseek/geometry/surface.h>

namespace shapeseek {

/** An orthographic image of a shape, framed by its own silhouette. */
struct HeightView {
  /** The side of the image, in pixels. More shows finer parts, at the square of the time. */
  static constexpr int kSide = 80;
  /** The height of the shape's centre. It keeps the shape far above the background's 0. */
  static constexpr float kCentreHeight = 1000;

  std::vector<float> heights;  ///< Towards the viewer, in pixels, row by row.
  /** Takes (column, row, height) to the surface's coordinates. */
  Eigen::Transform<float, 3, Eigen::AffineCompact> surface_from_image;
};

/** The shape as dense points, ready to be drawn. Meshes and clouds are drawn alike, so that their
 * images are alike. */
class ViewPainter {
 public:
  explicit ViewPainter(const Surface& surface);

  /** The shape's principal axes as columns, longest first, each towards the shape's longer tail. */
  Eigen::Matrix3f principalAxes() const;

  /** The views from in front and from behind. The rows of `frame` are orthonormal: the directions
   * of growing column, growing row and the viewer. */
  std::array<HeightView, 2> draw(const Eigen::Matrix3f& frame) const;

 private:
  Eigen::Vector3f centre_;
  float radius_ = 0;
  float spacing_ = 0;                              // In radii.
  Points points_;                                  // In the unit ball.
  std::array<std::vector<float>, 3> coordinates_;  // The same, padded to whole vectors.
};

}  // namespace shapeseek
