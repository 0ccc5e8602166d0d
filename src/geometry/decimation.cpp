#include "geometry/decimation.h"

#include <meshoptimizer.h>

namespace shapeseek {

Shape decimated(const Shape& mesh, float error) {
  constexpr std::size_t kStride = sizeof(Eigen::Vector3f);
  const float* points = mesh.points[0].data();
  const std::size_t count = mesh.points.size();
  Shape coarse;
  coarse.origin = mesh.origin;
  coarse.unit = mesh.unit;
  coarse.triangles.resize(mesh.triangles.size());
  coarse.points.resize(count);
  std::uint32_t* corners = coarse.triangles[0].data();
  const std::size_t kept = meshopt_simplify(
      corners, mesh.triangles[0].data(), 3 * mesh.triangles.size(), points, count, kStride, 0,
      error / meshopt_simplifyScale(points, count, kStride), 0, nullptr);
  coarse.points.resize(
      meshopt_optimizeVertexFetch(coarse.points.data(), corners, kept, points, count, kStride));
  coarse.triangles.resize(kept / 3);
  return coarse;
}

std::vector<Triangle> fewerTriangles(const Shape& mesh, std::size_t count) {
  constexpr std::size_t kMostToCollapse = 300'000;  // More take seconds, so they are merged first.
  std::vector<Triangle> faces = mesh.triangles;
  const float* points = mesh.points[0].data();
  const auto merge = [&](std::size_t most) {
    std::vector<Triangle> merged(faces.size());
    merged.resize(meshopt_simplifySloppy(merged[0].data(), faces[0].data(), 3 * faces.size(),
                                         points, mesh.points.size(), sizeof(mesh.points[0]),
                                         3 * most, 1, nullptr) /
                  3);
    faces = std::move(merged);
  };
  if (faces.size() > std::max(count, kMostToCollapse))
    merge(std::max(count, kMostToCollapse / 2));
  if (faces.size() > count) {
    faces.resize(meshopt_simplify(faces[0].data(), faces[0].data(), 3 * faces.size(), points,
                                  mesh.points.size(), sizeof(mesh.points[0]), 3 * count, 0.02F, 0,
                                  nullptr) /
                 3);
  }
  if (faces.size() > count)  // Its many holes or bodies cannot be collapsed.
    merge(count);
  return faces;
}

}  // namespace shapeseek
