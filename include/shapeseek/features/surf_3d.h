#pragma once

#include <shapeseek/features/describer.h>

namespace shapeseek {

/** \brief The parameters of 3D SURF. Knopp et al. only cite it, so the values are ours. */
struct Surf3dOptions {
  int resolution = 64;          ///< Voxels across the bounding sphere, at the finest scale.
  int octaves = 3;              ///< Each has two scales, and doubles the voxel.
  std::size_t keypoints = 300;  ///< The most features; the strongest are kept.
  float window = 24;            ///< The side of the described cube, in voxels of its scale.
};

/** \brief 3D SURF (Knopp et al., 2010): a detector of blobs, and a descriptor of 162 numbers.
 *
 * At each scale the surface's points are voxelised, and box filters on the integral volume give the
 * Hessian H. Keypoints are the maxima of S = |det H| among their 26 neighbours, so they may lie off
 * the surface. The Haar responses around a keypoint give its frame. In that frame, each of 3 x 3 x
 * 3 cells sums the positive and the negative responses along each axis. The descriptor is the
 * square roots of those sums, at unit length. It does not change when the shape is turned, scaled
 * or mirrored.
 */
class Surf3dDescriber : public Describer {
 public:
  /** \throws UsageError for a resolution outside 16 to 256, or no octave, keypoint or window. */
  explicit Surf3dDescriber(const Surf3dOptions& options = {});

  std::string name() const override;
  Features describe(const Surface& surface) const override;

 private:
  Surf3dOptions options_;
};

}  // namespace shapeseek
