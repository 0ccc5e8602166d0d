#include <shapeseek/common/error.h>
#include <shapeseek/geometry/cleaning.h>

#include <meshoptimizer.h>
#include <format>

#include <algorithm>
#include <limits>
#include <numeric>

namespace shapeseek {
namespace {

// For each point, the rank of the first appearance of its value.
std::vector<unsigned> distinctIds(const Points& points) {
  std::vector<unsigned> ids(points.size());
  if (!points.empty())
    meshopt_generateVertexRemap(ids.data(), nullptr, ids.size(), points.data(), ids.size(),
                                sizeof(points[0]));
  return ids;
}

// Which faces, each with its corners in ascending order, are the same as an earlier one. Faces are
// grouped by their first corner, which stays in the cache where a hash table would not.
std::vector<bool> findRepeats(const std::vector<Triangle>& faces, std::size_t points) {
  std::vector<std::uint32_t> starts(points + 1);
  for (const Triangle& face : faces)
    ++starts[face[0]];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<std::pair<std::uint64_t, std::uint32_t>> grouped(faces.size());
  for (std::uint32_t i = 0; i < faces.size(); ++i)
    grouped[--starts[faces[i][0]]] = {std::uint64_t{faces[i][1]} << 32U | faces[i][2], i};

  std::vector<bool> is_repeat(faces.size());
  for (std::size_t point = 0; point < points; ++point) {
    std::sort(grouped.begin() + starts[point], grouped.begin() + starts[point + 1]);
    for (std::size_t i = starts[point] + 1; i < starts[point + 1]; ++i)
      is_repeat[grouped[i].second] = grouped[i].first == grouped[i - 1].first;
  }
  return is_repeat;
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
    throw InputError(std::format("a face names point {}, but there are only {} points", highest,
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
  // Minus zero becomes zero, so that equal points have equal bits.
  for (Eigen::Vector3f& point : points)
    point += Eigen::Vector3f::Zero();
  const std::vector<unsigned> point_ids = distinctIds(points);

  std::vector<Triangle> faces;
  std::vector<Triangle> keys;
  faces.reserve(mesh.triangles.size());
  keys.reserve(mesh.triangles.size());
  for (const Triangle& face : mesh.triangles) {
    if (!hasArea(mesh, face))
      continue;
    faces.push_back(face);
    Triangle& key =
        keys.emplace_back(Triangle{point_ids[face[0]], point_ids[face[1]], point_ids[face[2]]});
    std::sort(key.begin(), key.end());
  }
  const std::vector<bool> is_repeat = findRepeats(keys, points.size());

  constexpr std::uint32_t kUnused = std::numeric_limits<std::uint32_t>::max();
  std::vector<std::uint32_t> new_indices(points.size(), kUnused);
  for (std::size_t i = 0; i < faces.size(); ++i) {
    if (is_repeat[i])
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
