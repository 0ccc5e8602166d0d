#include <shapeseek/common/parallel.h>
#include <shapeseek/common/statistics.h>
#include <shapeseek/geometry/sampling.h>
#include <shapeseek/geometry/segmentation.h>

#include <Eigen/Eigenvalues>

namespace shapeseek {
namespace {

using Plane = decltype(ScenePlane::plane);

Eigen::SelfAdjointEigenSolver<Eigen::Matrix3f> principalAxes(const Surfels& surfels) {
  const Eigen::Vector3f centre = surfels.centre();
  Eigen::Matrix3f products = Eigen::Matrix3f::Zero();
  for (const Eigen::Vector3f& point : surfels.points)
    products += (point - centre) * (point - centre).transpose() / surfels.size();
  return Eigen::SelfAdjointEigenSolver<Eigen::Matrix3f>(products);
}

Region surfelsOn(const Plane& plane, float tolerance, const Surfels& surfels, const Region& among) {
  Region on;
  for (const std::uint32_t i : among) {
    if (plane.absDistance(surfels.points[i]) < tolerance &&
        std::abs(plane.normal().dot(surfels.normals[i])) > 0.9F)
      on.push_back(i);
  }
  return on;
}

// Of the tangent planes of a few surfels, the one that holds the most.
Plane likeliestPlane(const Surfels& surfels, const Region& among, Random& random) {
  const Region sample = select(among, random.subset(among.size(), 500));
  Plane best;
  std::size_t most = 0;
  for (std::size_t i = 0; i < std::min<std::size_t>(sample.size(), 48); ++i) {
    const Plane plane(surfels.normals[sample[i]], surfels.points[sample[i]]);
    if (const std::size_t held = surfelsOn(plane, surfels.spacing(), surfels, sample).size();
        held > most) {
      best = plane;
      most = held;
    }
  }
  return best;
}

}  // namespace

SurfelGraph::SurfelGraph(const Surfels& surfels, float reach)
    : reach_(reach), neighbours_(surfels.size()) {
  const PointGrid grid(surfels.points, reach);
  parallelBlocks(surfels.size(), 1024, [&](std::size_t begin, std::size_t end) {
    Region found;
    for (std::size_t i = begin; i < end; ++i) {
      grid.within(surfels.points[i], found);
      neighbours_[i] = found;
    }
  });
}

Region SurfelGraph::flood(std::uint32_t seed, std::vector<bool>& is_open, std::size_t size) const {
  Region region{seed};
  is_open[seed] = false;
  for (std::size_t next = 0; next < region.size() && region.size() < size; ++next) {
    for (const std::uint32_t neighbour : neighbours_[region[next]]) {
      if (is_open[neighbour]) {
        is_open[neighbour] = false;
        region.push_back(neighbour);
      }
    }
  }
  std::sort(region.begin(), region.end());
  return region;
}

std::vector<Region> SurfelGraph::components(const std::vector<bool>& is_open,
                                            std::size_t least_size) const {
  std::vector<bool> is_left = is_open;
  std::vector<Region> regions;
  for (std::uint32_t seed = 0; seed < is_left.size(); ++seed) {
    if (!is_left[seed])
      continue;
    if (Region region = flood(seed, is_left, is_left.size()); region.size() >= least_size)
      regions.push_back(std::move(region));
  }
  std::stable_sort(regions.begin(), regions.end(),
                   [](const Region& a, const Region& b) { return a.size() > b.size(); });
  return regions;
}

Region SurfelGraph::around(std::uint32_t seed, const std::vector<bool>& is_open,
                           std::size_t size) const {
  std::vector<bool> is_left = is_open;
  return flood(seed, is_left, size);
}

std::vector<bool> SurfelGraph::creases(const Surfels& surfels, float bend) const {
  std::vector<bool> is_crease(surfels.size());
  for (std::size_t i = 0; i < surfels.size(); ++i) {
    // The normals' change over the offset, by least squares: its least eigenvalue is the concave
    // curvature.
    const Eigen::Vector3f& normal = surfels.normals[i];
    const Eigen::Vector3f across = normal.unitOrthogonal();
    Eigen::Matrix<float, 2, 3> tangents;
    tangents << across.transpose(), normal.cross(across).transpose();
    Eigen::Matrix2f offsets = 0.05F * Eigen::Matrix2f::Identity();
    Eigen::Matrix2f changes = Eigen::Matrix2f::Zero();
    for (const std::uint32_t j : neighbours_[i]) {
      const Eigen::Vector2f offset = tangents * (surfels.points[j] - surfels.points[i]) / reach_;
      offsets += offset * offset.transpose();
      changes += tangents * surfels.normals[j] * offset.transpose();
    }
    const Eigen::Matrix2f shape = changes * offsets.inverse();
    const float least =
        (shape.trace() - std::hypot(shape(0, 0) - shape(1, 1), shape(0, 1) + shape(1, 0))) / 2;
    is_crease[i] = least < -bend;
  }
  return is_crease;
}

std::vector<ScenePlane> findLargePlanes(const Surfels& surfels, float least_diameter) {
  constexpr int kAttempts = 10;
  constexpr std::size_t kFewestSurfels = 60;
  const SurfelGraph graph(surfels, 3 * surfels.spacing());
  Region left(surfels.size());
  std::iota(left.begin(), left.end(), 0);
  Random random(0);
  std::vector<ScenePlane> planes;
  for (int attempt = 0; attempt < kAttempts && left.size() >= kFewestSurfels; ++attempt) {
    Plane plane = likeliestPlane(surfels, left, random);
    float tolerance = surfels.spacing();
    Region on = surfelsOn(plane, tolerance, surfels, left);
    for (int round = 0; round < 4 && on.size() >= kFewestSurfels; ++round) {
      const Surfels flat = surfels.subset(on);
      plane = Plane(principalAxes(flat).eigenvectors().col(0), flat.centre());
      std::vector<float> distances;
      for (const Eigen::Vector3f& point : flat.points)
        distances.push_back(plane.absDistance(point));
      tolerance = std::clamp(4.5F * quantile(distances, 0.5), 0.02F * surfels.spacing(),
                             1.5F * surfels.spacing());
      on = surfelsOn(plane, tolerance, surfels, left);
    }

    std::vector<bool> is_on(surfels.size());
    for (const std::uint32_t i : on)
      is_on[i] = true;
    // Objects may cut a table in two, so one large stretch vouches for the smaller ones.
    ScenePlane found{plane, {}, tolerance};
    bool is_large = false;
    for (const Region& region : graph.components(is_on, kFewestSurfels / 2)) {
      const Surfels flat = surfels.subset(region);
      const Eigen::Array3f sides = (12 * principalAxes(flat).eigenvalues()).array().abs().sqrt();
      is_large |= sides.matrix().norm() > least_diameter && sides[1] > 0.1F * least_diameter;
      for (const Eigen::Vector3f& point : flat.points)
        found.extent.extend(point);
    }
    if (is_large)
      planes.push_back(found);
    left.erase(std::remove_if(left.begin(), left.end(), [&](auto i) { return is_on[i]; }),
               left.end());
  }
  return planes;
}

}  // namespace shapeseek
