#pragma once

#include <shapeseek/geometry/kd_tree.h>

#include "geometry/signed_surface.h"

namespace shapeseek {

// The signed distances of a scan's points from a model, and the places where they are no noise.
// All is in the model's working coordinates.
class DeviationMap {
 public:
  // Points that hang together, and deviate to one side.
  struct Patch {
    std::vector<std::uint32_t> points;
    std::uint32_t peak = 0;  // The deepest point.
    float depth = 0;         // There, free of noise. Below 0 where material is missing.
    float area = 0;
  };

  // The points are finite, and there are some. A deviation counts where most of a point's
  // `neighbours` share it.
  DeviationMap(Points points, const SignedSurface& solid, std::size_t neighbours);

  const Points& points() const { return points_; }
  const std::vector<SignedSurface::Foot>& feet() const { return feet_; }

  // The deviation of the distances on the intact surface, and the part of it that changes from
  // point to point.
  float spread() const { return spread_; }
  float noise() const { return noise_; }

  // The median distance of a point's neighbours.
  float smoothedAt(std::uint32_t point) const { return around(point, neighbours_).median; }

  // Facets that meet at a small angle may stand for a curved face, or be as flat as they are drawn.
  // This lowers each one's sagitta to what the points on it bear out.
  void confirmSagittas();

  // Those beyond the tolerance, to which each facet's sagitta is added. The largest come first.
  std::vector<Patch> patchesBeyond(float tolerance) const;

 private:
  struct Neighbourhood {
    std::vector<std::uint32_t> points;  // On the same side of a thin wall.
    float median;
    float area;  // That each point stands for.
  };

  Neighbourhood around(std::uint32_t point, std::size_t count) const;
  void measureNoise();
  float depthOf(const Patch& patch) const;

  Points points_;
  std::size_t neighbours_;
  std::vector<SignedSurface::Foot> feet_;
  std::optional<KdTree> tree_;
  float spread_ = 0;
  float noise_ = 0;
};

}  // namespace shapeseek
