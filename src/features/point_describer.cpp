#include <shapeseek/features/point_describer.h>

#include <algorithm>

namespace shapeseek {

Features PointDescriber::describe(const Surface& surface) const {
  const auto count = static_cast<std::ptrdiff_t>(std::min(keypoints_, surface.points.size()));
  Features features;
  features.positions.assign(surface.points.begin(), surface.points.begin() + count);
  features.descriptors = describeAt(surface, features.positions,
                                    {surface.normals.begin(), surface.normals.begin() + count});
  return features;
}

}  // namespace shapeseek
