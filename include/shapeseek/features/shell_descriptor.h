#pragma once

#include <shapeseek/features/describer.h>
#include <shapeseek/geometry/surfels.h>

namespace shapeseek {

/** \brief Shell descriptors at some keypoints. */
struct ShellFeatures {
  Points positions;    ///< The keypoints.
  Points axes;         ///< Their normals, averaged over a part of the support.
  Matrix descriptors;  ///< A row of kShellDescriptorSize values for each.
};

/** \brief The length of a shell descriptor. */
inline constexpr std::size_t kShellDescriptorSize = 341;

/** \brief Describes the surface within `radius` of each of its first `count` surfels.
 *
 * The ball is cut into four overlapping shells. With n the keypoint's axis, d the direction to a
 * surfel, m that surfel's normal and t the tangent n x d, each shell holds
 * - histograms of n.d, n.m, d.m and |t.m|, as a spin image and a point-pair histogram would, and
 * - the Fourier coefficients z_k = sum f exp(i k theta), k = 1..4, around n of f = 1, n.d, d.m,
 * t.m.
 *
 * Turning about n changes every z_k by the same phase, so |z_k| and the products z_k conj(z'_k)
 * between shells and between fields do not change. The products keep how the shells lie to each
 * other, and tell a shape from its mirror image. Surfels that face away from n count less, since
 * a sensor that sees the keypoint rarely sees them.
 * \param surface In the order of coarseToFine(); only as much of it is used as the radius needs.
 */
ShellFeatures describeShells(const Surfels& surface, float radius, std::size_t count);

/** \brief describeShells() as a stage of the cascade. */
class ShellDescriber : public Describer {
 public:
  /** \brief The support's radius is `support` times the surface's radius. */
  explicit ShellDescriber(float support = 0.5F, std::size_t keypoints = 300)
      : support_(support), keypoints_(keypoints) {}

  std::string name() const override;
  Features describe(const Surface& surface) const override;

 private:
  float support_;
  std::size_t keypoints_;
};

}  // namespace shapeseek
