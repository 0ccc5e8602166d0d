#include "report/posed_solid.h"

#include <shapeseek/common/parallel.h>

namespace shapeseek::html {
namespace {

Surface surfaceInFileUnit(Shape model) {
  model.unit.reset();
  return makeSurface(model);
}

}  // namespace

PosedSolid::PosedSolid(Shape model)
    : surface_(surfaceInFileUnit(std::move(model))), solid_(surface_) {}

std::vector<float> PosedSolid::distancesOf(const Shape& shape) const {
  std::vector<float> distances(shape.points.size());
  parallelBlocks(distances.size(), 1024, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i)
      distances[i] = distanceOf(shape.position(i));
  });
  return distances;
}

}  // namespace shapeseek::html
