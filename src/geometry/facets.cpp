#include "geometry/facets.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace shapeseek {
namespace {

// Facets that meet at less than 40 degrees stand for a curved surface, and others for an edge.
constexpr float kSmoothCosine = 0.766F;
constexpr float kMostOwnSagittas = 16;
// A cloud's facet reaches this many spacings from its point, which closes the gaps of a random
// sample. The surface may leave its plane by the other number.
constexpr float kCloudFacetSpacings = 2;
constexpr float kCloudSlackSpacings = 0.6F;

float widthAcross(const Facet& facet, int start) {
  const auto& corners = facet.corners;
  const Eigen::Vector3f along = (corners[(start + 1) % 3] - corners[start]).normalized();
  return along.cross(corners[(start + 2) % 3] - corners[start]).norm();
}

// An arc that turns by the angle a over a chord of length w lies up to w a / 8 from the chord.
std::vector<float> sagittas(const std::vector<Triangle>& triangles,
                            const std::vector<Facet>& facets) {
  std::vector<float> sums(facets.size());
  for (const auto& [first, second] : halfEdgesOf(triangles) | std::views::pairwise) {
    const Facet& one = facets[first.triangle];
    const Facet& other = facets[second.triangle];
    const float cosine = std::min(std::abs(one.normal.dot(other.normal)), 1.F);
    if (first.ends != second.ends || cosine < kSmoothCosine)
      continue;
    // The narrower one, since a wide plane that runs into a fillet does not bend.
    const float width = std::min(widthAcross(one, first.start), widthAcross(other, second.start));
    const float sagitta = width * std::acos(cosine) / 8;
    sums[first.triangle] += sagitta;
    sums[second.triangle] += sagitta;
  }
  return sums;
}

// A facet takes the largest sagitta around its corners, in height only as far as it bends itself.
void addSlack(const Shape& mesh, std::vector<Facet>& facets) {
  const std::vector<float> of_facet = sagittas(mesh.triangles, facets);
  std::vector<float> of_corner(mesh.points.size());
  for (std::size_t f = 0; f < facets.size(); ++f) {
    for (const std::uint32_t corner : mesh.triangles[f])
      of_corner[corner] = std::max(of_corner[corner], of_facet[f]);
  }
  for (std::size_t f = 0; f < facets.size(); ++f) {
    const auto [a, b, c] = mesh.triangles[f];
    const float rim = kSlackPerSagitta * std::max({of_corner[a], of_corner[b], of_corner[c]});
    facets[f].slack = {std::min(rim, kMostOwnSagittas * of_facet[f]), rim};
  }
}

std::vector<Facet> facetsOfMesh(const Shape& mesh) {
  std::vector<Facet> facets;
  for (const auto [a, b, c] : mesh.triangles) {
    const Eigen::Vector3d cross = (mesh.points[b] - mesh.points[a])
                                      .cast<double>()
                                      .cross((mesh.points[c] - mesh.points[a]).cast<double>());
    facets.push_back(
        {{mesh.points[a], mesh.points[b], mesh.points[c]}, cross.normalized().cast<float>()});
  }
  addSlack(mesh, facets);
  return facets;
}

std::vector<Facet> facetsOfCloud(const Surface& surface) {
  const float slack = 3 * surface.noise + kCloudSlackSpacings * surface.spacing;
  std::vector<Facet> facets;
  for (std::size_t i = 0; i < surface.points.size(); ++i) {
    const Eigen::Vector3f& point = surface.points[i];
    const Eigen::Vector3f& normal = surface.normals[i];
    const Eigen::Vector3f u = kCloudFacetSpacings * surface.spacing * normal.unitOrthogonal();
    const Eigen::Vector3f v = std::sqrt(3.F) * normal.cross(u);
    facets.push_back({{point + 2 * u, point - u + v, point - u - v}, normal, {slack, slack}});
  }
  return facets;
}

}  // namespace

bool Facet::faces(const Eigen::Vector3f& point) const {
  return std::ranges::all_of(std::views::iota(0, 3), [&](int i) {
    return (corners[(i + 1) % 3] - corners[i]).cross(point - corners[i]).dot(normal) >= 0;
  });
}

Eigen::Vector3f Facet::closest(const Eigen::Vector3f& point) const {
  Eigen::Vector3f nearest = point - heightOf(point) * normal;
  float least = std::numeric_limits<float>::infinity();
  for (int i = 0; i < 3; ++i) {
    const Eigen::Vector3f side = corners[(i + 1) % 3] - corners[i];
    const Eigen::Vector3f offset = point - corners[i];
    if (side.cross(offset).dot(normal) > 0)
      continue;  // On the inner side of this edge.
    const Eigen::Vector3f on_side =
        corners[i] + std::clamp(offset.dot(side) / side.squaredNorm(), 0.F, 1.F) * side;
    if (const float squared = (on_side - point).squaredNorm(); squared < least) {
      least = squared;
      nearest = on_side;
    }
  }
  return nearest;
}

std::vector<HalfEdge> halfEdgesOf(const std::vector<Triangle>& triangles) {
  std::vector<HalfEdge> edges;
  edges.reserve(3 * triangles.size());
  for (std::uint32_t t = 0; t < triangles.size(); ++t) {
    for (std::uint8_t i = 0; i < 3; ++i) {
      const auto [low, high] = std::minmax(triangles[t][i], triangles[t][(i + 1) % 3]);
      edges.push_back({std::uint64_t{low} << 32U | high, t, i, low == triangles[t][i]});
    }
  }
  std::ranges::stable_sort(edges, {}, &HalfEdge::ends);
  return edges;
}

std::vector<Facet> facetsOf(const Surface& surface) {
  return surface.shape->isMesh() ? facetsOfMesh(*surface.shape) : facetsOfCloud(surface);
}

}  // namespace shapeseek
