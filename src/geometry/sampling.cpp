#include <shapeseek/geometry/sampling.h>

#include "geometry/cell_hash.h"

namespace shapeseek {

float surfaceArea(const Shape& mesh) {
  double total = 0;
  for (const auto [a, b, c] : mesh.triangles)
    total += (mesh.points[b] - mesh.points[a])
                 .cross(mesh.points[c] - mesh.points[a])
                 .cast<double>()
                 .norm();
  return static_cast<float>(total / 2);
}

MeshSample sampleMesh(const Shape& mesh, std::size_t count, Random& random) {
  Points crosses(mesh.triangles.size());
  double total = 0;
  for (std::size_t i = 0; i < crosses.size(); ++i) {
    const auto [a, b, c] = mesh.triangles[i];
    crosses[i] = (mesh.points[b] - mesh.points[a]).cross(mesh.points[c] - mesh.points[a]);
    if (!crosses[i].allFinite())
      crosses[i].setZero();
    total += crosses[i].cast<double>().norm();
  }

  MeshSample sample;
  sample.area = static_cast<float>(total / 2);
  sample.points.reserve(count);
  sample.normals.reserve(count);
  // One point for each equal step along the running area, placed in its triangle by the R2
  // sequence, which leaves smaller gaps than chance does.
  const double step = total / static_cast<double>(count);
  double left = step * random.uniform();
  auto u = static_cast<std::uint32_t>(random.bits());
  auto v = static_cast<std::uint32_t>(random.bits());
  for (std::size_t i = 0; i < crosses.size(); ++i) {
    const double length = crosses[i].cast<double>().norm();
    for (left += length; left >= step && length > 0 && sample.points.size() < count; left -= step) {
      const auto [a, b, c] = mesh.triangles[i];
      float s = 0x1p-32F * static_cast<float>(u += 0xc13fa9a9U);
      float t = 0x1p-32F * static_cast<float>(v += 0x91e10da6U);
      const float fold = s + t > 1 ? 1.F : 0.F;
      s = std::abs(fold - s);
      t = std::abs(fold - t);
      sample.points.emplace_back((1 - s - t) * mesh.points[a] + s * mesh.points[b] +
                                 t * mesh.points[c]);
      sample.normals.emplace_back(crosses[i] * static_cast<float>(1 / length));
      sample.triangles.push_back(i);
    }
  }
  return sample;
}

std::vector<std::size_t> thinnedIndices(std::size_t size, std::size_t count, Random& random) {
  std::vector<std::size_t> chosen(count);
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t begin = i * size / count;
    chosen[i] = begin + random.below((i + 1) * size / count - begin);
  }
  return chosen;
}

Points thinnedTo(const Points& points, std::size_t count, Random& random) {
  return points.size() <= count ? points
                                : select(points, thinnedIndices(points.size(), count, random));
}

std::vector<std::size_t> spreadSubset(const Points& points, float distance, const Points& normals) {
  constexpr std::int32_t kEnd = -1;
  struct Kept {
    Eigen::Vector3f point;
    std::int32_t next;  // In the same cell.
  };
  std::vector<std::int32_t> heads(CellHash::tableSizeFor(points.size()), kEnd);
  const CellHash hash(2 * distance, heads.size());
  std::vector<Kept> kept;
  std::vector<std::size_t> chosen;

  const auto is_crowded_in = [&](std::uint32_t slot, std::size_t i) {
    for (std::int32_t k = heads[slot]; k != kEnd; k = kept[k].next) {
      if ((kept[k].point - points[i]).squaredNorm() < distance * distance &&
          (normals.empty() || normals[chosen[k]].dot(normals[i]) > -0.5F))
        return true;
    }
    return false;
  };
  for (std::size_t i = 0; i < points.size(); ++i) {
    const std::uint32_t own = hash.slot(points[i]);
    const std::uint32_t lowest = hash.slot(points[i] - Eigen::Vector3f::Constant(distance));
    bool crowded = is_crowded_in(own, i);
    for (int corner = 0; corner < 8 && !crowded; ++corner) {
      const std::uint32_t slot = hash.step(lowest, corner % 2, corner / 2 % 2, corner / 4);
      crowded = slot != own && is_crowded_in(slot, i);
    }
    if (!crowded) {
      kept.push_back({points[i], heads[own]});
      heads[own] = static_cast<std::int32_t>(chosen.size());
      chosen.push_back(i);
    }
  }
  return chosen;
}

}  // namespace shapeseek
