#pragma once

#include <shapeseek/geometry/surfels.h>

namespace shapeseek {

/** \brief The map x -> scale * rotation * x + translation between working coordinates. */
struct Alignment {
  Eigen::Matrix3f rotation = Eigen::Matrix3f::Identity();  ///< Proper: never a mirroring.
  Eigen::Vector3f translation = Eigen::Vector3f::Zero();   ///< Applied last.
  float scale = 1;                                         ///< 1 unless the size is searched for.

  /** \brief The mapped point. */
  Eigen::Vector3f operator*(const Eigen::Vector3f& point) const {
    return scale * (rotation * point) + translation;
  }

  /** \brief `first`, then this. */
  Alignment operator*(const Alignment& first) const {
    return {rotation * first.rotation, *this * first.translation, scale * first.scale};
  }

  /** \brief The map back. */
  Alignment inverse() const {
    return {rotation.transpose(), rotation.transpose() * translation / -scale, 1 / scale};
  }

  /** \brief The first `count` surfels, or all if there are fewer, mapped. */
  Surfels apply(const Surfels& surfels, std::size_t count) const {
    Surfels moved = surfels.first(count);
    for (std::size_t i = 0; i < moved.size(); ++i) {
      moved.points[i] = *this * moved.points[i];
      moved.normals[i] = rotation * moved.normals[i];
    }
    moved.area *= scale * scale;
    return moved;
  }
};

}  // namespace shapeseek
