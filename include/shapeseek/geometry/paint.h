#pragma once

#include <shapeseek/common/shape.h>

namespace shapeseek {

/** \brief Places for a mesh's texels, spread evenly over its faces. Their colours are not set. */
std::vector<Texel> spreadTexels(const Shape& mesh);

/** \brief A cloud of at most `count` points with their colours, spread over any shape, with its
 * origin and unit. It is empty if the shape has no colour, or is all black. */
Shape coloredPoints(const Shape& shape, std::size_t count);

/** \brief The colours of a model's surface as a voxel grid, which does not depend on how finely the
 * model is meshed. */
struct Paint {
  /** \brief Of a voxel that the surface does not reach. No other is wholly black. */
  static constexpr Color kNone{};

  /** \brief The most voxels along a side. */
  static constexpr int kLongestSide = 96;

  /** \brief That of a mesh or a cloud. It is empty if the shape has no colour. */
  static Paint of(const Shape& shape);

  /** \brief Whether there is no colour. */
  bool isEmpty() const { return voxels.empty(); }

  /** \brief The same, with colours for the voxels near the surface too. */
  Paint thickened() const;

  /** \brief The colour at a position in the model file's coordinates, or kNone. */
  Color at(const Eigen::Vector3d& position) const {
    const Eigen::Array3d place = (position - corner) / step;
    if (!((place >= 0).all() && (place < size.cast<double>()).all()))
      return kNone;
    return voxels[indexOf(place.cast<int>())];
  }

  /** \brief A voxel's position in `voxels`. */
  int indexOf(const Eigen::Array3i& voxel) const {
    return (voxel.z() * size.y() + voxel.y()) * size.x() + voxel.x();
  }

  Eigen::Vector3d corner = Eigen::Vector3d::Zero();  ///< The lowest, in the file's coordinates.
  double step = 1;                                   ///< The side of a voxel.
  Eigen::Array3i size = Eigen::Array3i::Zero();      ///< In voxels.
  std::vector<Color> voxels;                         ///< With x running fastest.
};

}  // namespace shapeseek
