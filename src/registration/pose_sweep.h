#pragma once

#include <shapeseek/registration/alignment.h>

#include <span>

// Chamfer matching (Barrow et al., 1977) over all poses that put one oriented point of a scan on a
// model: that leaves a place on the model and a turn about the normal, and both are tried in steps.
// It needs no local shape, so it serves plates, pins, pipes and whatever is left of a hidden part.
// Spin images rule most places out first, whatever the turn.
namespace shapeseek {

// Points of a scan, in a frame whose origin lies on its surface and whose z axis is the normal.
struct SweepProbes {
  Alignment frame_from_scan;
  Points on;   // Of the surface, from coarse to fine.
  Points off;  // Beside it, where the sensor saw that there is nothing. Likewise.
};

// A model as a grid of distances. Threads may share it.
class PoseSweep {
 public:
  // The surface is from coarse to fine.
  explicit PoseSweep(const Surfels& model);

  // Up to `count` different poses of model_from_scan that fit best, to about 5% of the model's
  // size.
  std::vector<Alignment> bestPoses(const SweepProbes& probes, std::size_t count) const;

  // Frames in the grid's coordinates, for the vector code.
  struct Frames {
    explicit Frames(std::size_t count = 0);

    void set(std::size_t i, const Alignment& grid_from_frame);

    PointColumns origins;
    std::array<PointColumns, 3> axes;
  };

  struct Grid {
    Eigen::Array3i size;
    std::vector<std::uint8_t> costs;  // Of a point in each cell, x first.
  };

 private:
  std::size_t spinBinOf(const Eigen::Vector3f& in_frame) const;
  void tabulateSpins(const Surfels& model);
  std::vector<std::size_t> likelyPlaces(const SweepProbes& probes) const;

  Alignment grid_from_model_;
  Grid grid_;
  std::vector<Alignment> places_;  // Each is grid_from_frame.
  float spin_bin_;
  std::vector<std::uint8_t> spin_costs_;  // Of a point in each bin of a spin image, for each place.
};

}  // namespace shapeseek
