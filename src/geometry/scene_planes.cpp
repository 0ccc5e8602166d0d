#include <shapeseek/common/parallel.h>
#include <shapeseek/common/statistics.h>
#include <shapeseek/geometry/cloud_statistics.h>
#include <shapeseek/geometry/normals.h>
#include <shapeseek/geometry/sampling.h>
#include <shapeseek/geometry/scene_planes.h>
#include <shapeseek/geometry/segmentation.h>

#include <Eigen/Eigenvalues>

namespace shapeseek {
namespace {

using Plane = Eigen::Hyperplane<float, 3, Eigen::DontAlign>;

constexpr std::size_t kFewestFacets = 60;

// The scene as a few thousand local planes.
struct Facets {
  Surfels surfels;
  std::vector<float> deviations;
};

Facets facetsOf(const Points& points, Random& random) {
  constexpr std::size_t kSamplePoints = 24'000;  // More find smaller planes.
  const Points sample = thinnedTo(points, kSamplePoints, random);
  const float spacing = 2 * estimateSpacing(sample);
  Facets facets;
  if (spacing <= 0)
    return facets;
  const auto [places, fits] =
      samplePlanes(PointGrid(sample, 1.5F * spacing), sample, 0.7F * spacing, 6, random);
  for (std::size_t i = 0; i < places.size(); ++i) {
    facets.surfels.points.emplace_back(places[i] + fits[i].offset * fits[i].normal);
    facets.surfels.normals.push_back(fits[i].normal);
    facets.surfels.area += spacing * spacing;
    facets.deviations.push_back(fits[i].deviation);
  }
  return facets;
}

Eigen::SelfAdjointEigenSolver<Eigen::Matrix3f> principalAxes(const Surfels& surfels) {
  const Eigen::Vector3f centre = surfels.centre();
  Eigen::Matrix3f products = Eigen::Matrix3f::Zero();
  for (const Eigen::Vector3f& point : surfels.points)
    products += (point - centre) * (point - centre).transpose() / surfels.size();
  return Eigen::SelfAdjointEigenSolver<Eigen::Matrix3f>(products);
}

Region facetsOn(const Plane& plane, float tolerance, const Surfels& facets, const Region& among) {
  Region on;
  for (const std::uint32_t i : among) {
    if (plane.absDistance(facets.points[i]) < tolerance &&
        std::abs(plane.normal().dot(facets.normals[i])) > 0.95F)
      on.push_back(i);
  }
  return on;
}

// The facets of the plane that holds the most: the best of a few facets' own, then refitted.
Region largestPlane(const Surfels& facets, const Region& among, float& tolerance, Random& random) {
  tolerance = facets.spacing();
  const Region sample = select(among, random.subset(among.size(), 500));
  Region on;
  for (std::size_t i = 0; i < 48; ++i) {
    const Plane plane(facets.normals[sample[i]], facets.points[sample[i]]);
    if (Region held = facetsOn(plane, tolerance / 2, facets, sample); held.size() > on.size())
      on = std::move(held);
  }
  for (int round = 0; round < 4 && on.size() >= 3; ++round) {
    const Surfels flat = facets.subset(on);
    const Plane plane(principalAxes(flat).eigenvectors().col(0), flat.centre());
    std::vector<float> distances;
    for (const Eigen::Vector3f& point : flat.points)
      distances.push_back(plane.absDistance(point));
    tolerance =
        std::clamp(6 * quantile(distances, 0.5), 0.05F * facets.spacing(), 1.5F * facets.spacing());
    on = facetsOn(plane, tolerance, facets, among);
  }
  return on;
}

bool isWiderThan(const Surfels& flat, float diameter) {
  const Eigen::Vector3f sides = (12 * principalAxes(flat).eigenvalues()).cwiseAbs().cwiseSqrt();
  return sides.norm() > diameter && sides[1] > 0.1F * diameter;
}

ScenePlane planeThrough(const Surfels& flat, float tolerance) {
  ScenePlane plane{flat.centre(), principalAxes(flat).eigenvectors().transpose(), {}, tolerance};
  for (const Eigen::Vector3f& point : flat.points)
    plane.extent.extend(plane.local(point));
  return plane;
}

void removeNear(const Surfels& flat, const ScenePlane& plane, float depth, Points& points) {
  const PointGrid grid(flat.points, 2.5F * flat.spacing());
  Marks is_on(points.size());
  parallelBlocks(points.size(), 8192, [&](std::size_t begin, std::size_t end) {
    const auto lies_on = [&](std::size_t i, std::uint32_t facet) {
      const Eigen::Vector3f offset = points[i] - flat.points[facet];
      return std::abs(offset.dot(plane.axes.row(0))) < depth &&
             offset.squaredNorm() < grid.reach() * grid.reach();
    };
    Points query(1);
    for (std::size_t i = begin, last = 0; i < end; ++i) {
      if (std::abs(plane.axes.row(0).dot(points[i] - plane.centre)) > plane.tolerance + depth)
        continue;
      // In a frame, the facet of one point mostly serves the next.
      if (!lies_on(i, last)) {
        query[0] = points[i];
        const std::uint32_t nearest = grid.nearest(query)[0];
        last = nearest != PointGrid::kNone ? nearest : last;
      }
      is_on[i] = lies_on(i, last) ? 1 : 0;
    }
  });
  std::size_t kept = 0;
  for (std::size_t i = 0; i < points.size(); ++i) {
    points[kept] = points[i];
    kept += 1 - is_on[i];
  }
  points.resize(kept);
}

}  // namespace

std::vector<ScenePlane> takeLargePlanes(Points& points, float least_diameter) {
  constexpr int kAttempts = 8;
  constexpr float kPlaneDeviations = 3.5F;  // More leave less of a table, and less of thin objects.
  Random random(0);
  const auto [facets, deviations] = facetsOf(points, random);
  if (facets.size() < kFewestFacets)
    return {};
  const SurfelGraph graph(facets, 1.8F * facets.spacing());
  Region left(facets.size());
  std::iota(left.begin(), left.end(), 0);
  std::vector<ScenePlane> planes;
  for (int attempt = 0; attempt < kAttempts && left.size() >= kFewestFacets; ++attempt) {
    float tolerance = 0;
    const Region on = largestPlane(facets, left, tolerance, random);
    Region rest;
    std::set_difference(left.begin(), left.end(), on.begin(), on.end(), std::back_inserter(rest));
    left = std::move(rest);

    // Rough facets lie on edges. Leaving them out parts the level tops of touching objects.
    const float scatter = std::max(quantile(select(deviations, on), 0.5), 0.01F * facets.spacing());
    Region smooth;
    Marks is_smooth(facets.size());
    for (const std::uint32_t i : on) {
      if (deviations[i] < 2 * scatter)
        is_smooth[smooth.emplace_back(i)] = 1;
    }
    // Objects may cut a table in two, so one large stretch vouches for the others.
    const std::vector<Region> stretches = graph.components(is_smooth, kFewestFacets);
    if (stretches.empty() || !isWiderThan(facets.subset(stretches[0]), least_diameter))
      continue;
    planes.push_back(planeThrough(facets.subset(stretches[0]), tolerance));
    removeNear(facets.subset(smooth), planes.back(), kPlaneDeviations * scatter, points);
  }
  return planes;
}

}  // namespace shapeseek
