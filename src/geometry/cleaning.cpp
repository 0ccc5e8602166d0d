#include <shapeseek/common/error.h>
#include <shapeseek/geometry/cleaning.h>

#include <fmt/core.h>
#include <meshoptimizer.h>

#include <algorithm>
#include <limits>

namespace shapeseek {
namespace {

// For each item, the rank of the first appearance of its value.
template <typename T>
std::vector<unsigned> distinctIds(const std::vector<T>& items) {
  std::vector<unsigned> ids(items.size());
  if (!items.empty())
    meshopt_generateVertexRemap(ids.data(), nullptr, ids.size(), items.data(), ids.size(),
                                sizeof(T));
  return ids;
}

void copyReturns(const Shape& cloud, Shape& clean) {
  const Eigen::Vector3f no_return = -cloud.origin.cast<float>();
  const bool has_normals = cloud.normals.size() == cloud.points.size();
  clean.points.reserve(cloud.points.size());
  for (std::size_t i = 0; i < cloud.points.size(); ++i) {
    if (!cloud.points[i].allFinite() || cloud.points[i] == no_return)
      continue;
    clean.points.push_back(cloud.points[i]);
    if (has_normals)
      clean.normals.push_back(cloud.normals[i]);
  }
}

bool hasArea(const Shape& mesh, const Triangle& face) {
  const std::uint32_t highest = std::max({face[0], face[1], face[2]});
  if (highest >= mesh.points.size()) {
    throw InputError(fmt::format("a face names point {}, but there are only {} points", highest,
                                 mesh.points.size()));
  }
  const Eigen::Vector3d a = mesh.points[face[0]].cast<double>();
  const double area = (mesh.points[face[1]].cast<double>() - a)
                          .cross(mesh.points[face[2]].cast<double>() - a)
                          .squaredNorm();
  return area > 0 && std::isfinite(area);
}

void copyFaces(const Shape& mesh, Shape& clean) {
  Points points = mesh.points;
  for (Eigen::Vector3f& point : points)
    point +=
        Eigen::Vector3f::Zero();  // Minus zero becomes zero, so that equal points have equal bits.
  const std::vector<unsigned> point_ids = distinctIds(points);

  std::vector<Triangle> faces;
  std::vector<Triangle> keys;
  for (const Triangle& face : mesh.triangles) {
    if (!hasArea(mesh, face))
      continue;
    faces.push_back(face);
    Triangle& key =
        keys.emplace_back(Triangle{point_ids[face[0]], point_ids[face[1]], point_ids[face[2]]});
    std::sort(key.begin(), key.end());
  }
  const std::vector<unsigned> face_ids = distinctIds(keys);

  constexpr std::uint32_t kUnused = std::numeric_limits<std::uint32_t>::max();
  std::vector<std::uint32_t> new_indices(points.size(), kUnused);
  for (std::size_t i = 0; i < faces.size(); ++i) {
    if (face_ids[i] < clean.triangles.size())
      continue;
    for (std::uint32_t& corner : clean.triangles.emplace_back(faces[i])) {
      std::uint32_t& index = new_indices[point_ids[corner]];
      if (index == kUnused) {
        index = clean.points.size();
        clean.points.push_back(points[corner]);
      }
      corner = index;
    }
  }
}

}  // namespace

Shape cleaned(const Shape& shape) {
  Shape clean;
  clean.unit = shape.unit;
  clean.sensor = shape.sensor;
  if (shape.isMesh())
    copyFaces(shape, clean);
  else
    copyReturns(shape, clean);

  const Eigen::Vector3f centre = clean.points.empty()
                                     ? Eigen::Vector3f::Zero().eval()
                                     : boundingBox(clean).center().cast<float>().eval();
  for (Eigen::Vector3f& point : clean.points)
    point -= centre;
  clean.origin = shape.origin + centre.cast<double>();
  return clean;
}

Shape inWorkingCoordinates(const Shape& shape) {
  Shape clean = cleaned(shape);
  for (Eigen::Vector3f& point : clean.points)
    point *= static_cast<float>(shape.unit.value_or(1));
  return clean;
}

}  // namespace shapeseek
