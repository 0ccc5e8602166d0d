#pragma once

#include <Eigen/Geometry>

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

namespace shapeseek {

/** \brief A rigid transform. It converts to and from `Eigen::Isometry3d`, but is unaligned, so
 * that its layout does not depend on the caller's CPU flags. */
using Pose = Eigen::Transform<double, 3, Eigen::Isometry, Eigen::DontAlign>;

/** \brief Positions or directions. */
using Points = std::vector<Eigen::Vector3f>;

/** \brief Three indices into a shape's points. */
using Triangle = std::array<std::uint32_t, 3>;

/** \brief Red, green and blue, as a camera or a picture file gives them. */
using Color = std::array<std::uint8_t, 3>;

/** \brief From PCL's 0xAARRGGBB. */
constexpr Color unpackColor(std::uint32_t rgba) {
  return {static_cast<std::uint8_t>(rgba >> 16U), static_cast<std::uint8_t>(rgba >> 8U),
          static_cast<std::uint8_t>(rgba)};
}

/** \brief To PCL's 0xAARRGGBB, opaque. */
constexpr std::uint32_t packColor(const Color& color) {
  return 0xFF000000U | std::uint32_t{color[0]} << 16U | std::uint32_t{color[1]} << 8U | color[2];
}

/** \brief From three values between 0 and 255. Others are clamped, and NaN is 0. */
Color roundColor(const Eigen::Array3f& values);

/** \brief The three values of a colour. */
inline Eigen::Array3f valuesOf(const Color& color) {
  return Eigen::Array3i(color[0], color[1], color[2]).cast<float>();
}

/** \brief The colour of a mesh's texture at one place. */
struct Texel {
  std::uint32_t triangle;        ///< Its index.
  std::array<float, 2> weights;  ///< Barycentric, of the triangle's second and third corner.
  Color color;                   ///< There.
};

/** \brief A mesh or a point cloud, as a file or a caller gives it.
 *
 * Point i lies at `origin + points[i]` in the file's coordinates, so survey coordinates in the
 * millions keep their precision. Points that are not finite may be present, and are ignored.
 */
struct Shape {
  Points points;                    ///< Relative to `origin`.
  Points normals;                   ///< One for each point, or none.
  std::vector<Triangle> triangles;  ///< None for a cloud. Their winding is never trusted.
  Eigen::Vector3d origin = Eigen::Vector3d::Zero();  ///< In the file's coordinates.
  std::optional<double> unit;      ///< Metres per unit of the coordinates, where known.
  std::optional<Pose> sensor;      ///< File from sensor, where the file states it. It may be wrong.
  std::uint32_t width = 0;         ///< Points in a row of an organized cloud; otherwise 0.
  std::vector<Color> colors = {};  ///< One for each point. Any other number of them is ignored.
  /** \brief A mesh's texture, sampled evenly over its faces. It counts in place of `colors`. */
  std::vector<Texel> texels = {};

  /** \brief Whether each point has a colour. */
  bool hasColors() const { return !colors.empty() && colors.size() == points.size(); }

  /** \brief Whether there are faces. */
  bool isMesh() const { return !triangles.empty(); }

  /** \brief Point i in the file's coordinates. */
  Eigen::Vector3d position(std::size_t i) const { return origin + points[i].cast<double>(); }
};

/** \brief The box around the finite points, in the file's coordinates. */
Eigen::AlignedBox3d boundingBox(const Shape& shape);

/** \brief The shape, with its normals and sensor, after x -> pose * (scale * x). */
Shape transformed(Shape shape, const Pose& pose, double scale = 1);

}  // namespace shapeseek
