#pragma once

#include <shapeseek/common/shape.h>

#include <cmath>

namespace shapeseek {

/** Adds a box's twelve triangles, wound every which way. */
inline void addBox(Shape& mesh, const Eigen::Vector3f& low, const Eigen::Vector3f& high) {
  const auto first = static_cast<std::uint32_t>(mesh.points.size());
  for (int i = 0; i < 8; ++i) {
    mesh.points.emplace_back((i & 1) != 0 ? high.x() : low.x(), (i & 2) != 0 ? high.y() : low.y(),
                             (i & 4) != 0 ? high.z() : low.z());
  }
  for (const auto& [a, b, across] : {Triangle{1, 2, 4}, Triangle{1, 4, 2}, Triangle{2, 4, 1}}) {
    for (const std::uint32_t base : {first, first + across}) {
      mesh.triangles.push_back({base, base + a, base + a + b});
      mesh.triangles.push_back({base, base + b, base + a + b});
    }
  }
}

/** A box around the origin. */
inline Shape boxMesh(float x, float y, float z) {
  Shape mesh;
  addBox(mesh, {-x / 2, -y / 2, -z / 2}, {x / 2, y / 2, z / 2});
  return mesh;
}

}  // namespace shapeseek
