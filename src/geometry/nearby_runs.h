#pragma once

#include <shapeseek/geometry/point_grid.h>

#include "geometry/cell_hash.h"

namespace shapeseek {

// The stretches of a grid's sorted points that hold the 27 cells around a place.
struct NearbyRuns {
  // The grid's arrays go on this far past their last point, so that whole vectors can be loaded.
  static constexpr std::uint32_t kPadding = 16;

  struct Run {
    std::uint32_t begin, end;
  };

  NearbyRuns(const PointGrid& grid, const Eigen::Vector3f& place)
      : x(grid.coordinates_[0].data()),
        y(grid.coordinates_[1].data()),
        z(grid.coordinates_[2].data()),
        indices(grid.indices_.data()) {
    const std::vector<std::uint32_t>& starts = grid.starts_;
    const CellHash hash(grid.reach_, starts.size() - 1);
    const std::uint32_t slot = hash.slot(place);
    for (int layer = -1; layer <= 1; ++layer) {
      for (int row = -1; row <= 1; ++row) {
        const std::uint32_t first = hash.step(slot, -1, row, layer);
        const std::uint32_t last = hash.step(slot, 1, row, layer);
        if (last < first)  // The row wraps around the table's end.
          add(starts[first], starts.back());
        add(last < first ? 0 : starts[first], starts[last + 1]);
      }
    }
  }

  void add(std::uint32_t from, std::uint32_t to) {
    runs[count] = {from, to};
    count += from < to ? 1 : 0;
  }

  const Run* begin() const { return runs; }
  const Run* end() const { return runs + count; }

  const float *x, *y, *z;
  const std::uint32_t* indices;
  Run runs[11];
  int count = 0;
};

}  // namespace shapeseek
