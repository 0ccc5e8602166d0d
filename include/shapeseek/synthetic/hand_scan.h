#pragma once

#include <shapeseek/common/shape.h>

namespace shapeseek {

/** \brief One place where a part is no longer as it was made. It is in the frame of the part's
 * `Shape::points`. */
struct Flaw {
  /** \brief What happened there. */
  enum class Kind : std::uint8_t {
    kDent,   ///< The surface sinks by up to `depth` within `radius`, or rises if that is below 0.
    kChip,   ///< A rough ball of `radius` is gone.
    kBreak,  ///< All is gone that lies beyond a rough plane, towards `direction`.
  };

  Kind kind = Kind::kDent;                          ///< See Kind.
  Eigen::Vector3f place = Eigen::Vector3f::Zero();  ///< Its centre.
  float radius = 0;                                 ///< Of a dent or a chip.
  float depth = 0;                                  ///< Of a dent; the roughness of the others.
  Eigen::Vector3f direction = Eigen::Vector3f::UnitZ();  ///< Of a break. Unit length.
};

/** \brief How a part is scanned by hand. Up is +z. */
struct HandScanOptions {
  /** \brief What holds the part, and is scanned with it. */
  enum class Holder : std::uint8_t { kNone, kTurntable, kClay, kRod };

  int resolution = 100;  ///< Voxels along the part's longest side, from 16 to 400.
  float noise = 0.08F;   ///< Of the fused surface, in voxels.
  /** \brief The largest angle, in radians, between up and a direction that the part is scanned
   * from. What none of them sees is a hole. */
  float sweep = 3.15F;
  bool is_watertight = false;     ///< The scanner's software has capped the holes.
  Holder holder = Holder::kNone;  ///< See Holder.
  int stickers = 0;               ///< Targets, each of which leaves a thin disc or a hole.
  float decimation = 0;           ///< The error that thinning the mesh may add, in voxels.
  std::vector<Flaw> flaws;        ///< Of the part.
  std::uint64_t seed = 0;         ///< Of the noise, and of the holder's shape.
};

/** \brief The mesh that a hand-held scanner makes of a part, in the part's frame. Depth images are
 * fused in voxels, which rounds edges, thickens thin walls and closes narrow gaps.
 * \throws UsageError if the part is no mesh, or the resolution is out of range. */
Shape scanByHand(const Shape& part, const HandScanOptions& options = {});

}  // namespace shapeseek
