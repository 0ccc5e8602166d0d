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

}  // namespace shapeseek
