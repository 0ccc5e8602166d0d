#include "geometry/signed_surface.h"

#include <shapeseek/common/random.h>

#include <ranges>

namespace shapeseek {
namespace {

// Triangles that hang together by edges which only two of them share.
using Shell = std::vector<std::uint32_t>;

// Also sets the signs, so that each shell is wound one way.
std::vector<Shell> findShells(const std::vector<Triangle>& triangles, std::vector<float>& signs) {
  struct Neighbour {
    std::uint32_t triangle = 0;
    float sign = 0;  // 1 if it is wound alike, -1 if not, and 0 if there is none.
  };
  std::vector<std::array<Neighbour, 3>> neighbours(triangles.size());
  const auto is_same_edge = [](const HalfEdge& a, const HalfEdge& b) { return a.ends == b.ends; };
  for (const auto edge : halfEdgesOf(triangles) | std::views::chunk_by(is_same_edge)) {
    if (edge.size() != 2)
      continue;
    const float sign = edge[0].ascends == edge[1].ascends ? -1 : 1;
    neighbours[edge[0].triangle][edge[0].start] = {edge[1].triangle, sign};
    neighbours[edge[1].triangle][edge[1].start] = {edge[0].triangle, sign};
  }

  std::vector<Shell> shells;
  std::ranges::fill(signs, 0);
  for (std::uint32_t seed = 0; seed < triangles.size(); ++seed) {
    if (signs[seed] != 0)
      continue;
    signs[seed] = 1;
    Shell& shell = shells.emplace_back(1, seed);
    for (std::size_t next = 0; next < shell.size(); ++next) {
      for (const auto& [triangle, sign] : neighbours[shell[next]]) {
        if (sign != 0 && signs[triangle] == 0) {
          signs[triangle] = sign * signs[shell[next]];
          shell.push_back(triangle);
        }
      }
    }
  }
  return shells;
}

// The outside is that from which more rays get away (Takayama et al., 2014).
bool facesOut(const Shell& shell, const FacetTree& tree, const std::vector<float>& signs) {
  constexpr float kRaysPerTriangle = 6;
  constexpr float kMostRays = 64;
  float area = 0;
  for (const std::uint32_t triangle : shell)
    area += tree.facets()[triangle].area();
  const float rays = std::min(kRaysPerTriangle * static_cast<float>(shell.size()), kMostRays);

  Random random(shell[0]);
  float due = 0.5F;
  float votes = 0;
  for (const std::uint32_t triangle : shell) {
    const Facet& facet = tree.facets()[triangle];
    due += rays * facet.area() / area;
    const int count = static_cast<int>(due);
    due -= static_cast<float>(count);
    for (int ray = 0; ray < count; ++ray) {
      const Eigen::Vector3f centre = (facet.corners[0] + facet.corners[1] + facet.corners[2]) / 3;
      const Eigen::Vector3f direction = facet.normal + 0.9F * random.direction();
      for (const float side : {1.F, -1.F}) {
        bool gets_away = true;
        tree.forEachAlong(centre, side * direction,
                          [&](const Facet& hit) { gets_away = gets_away && &hit == &facet; });
        votes += gets_away ? side * signs[triangle] : 0;
      }
    }
  }
  return votes >= 0;
}

}  // namespace

SignedSurface::SignedSurface(const Surface& surface)
    : tree_(surface),
      signs_(tree_.facets().size(), 1),
      is_mesh_(surface.shape->isMesh()),
      depth_of_doubt_(0.003F * surface.radius) {
  if (!is_mesh_)
    return;
  for (const Shell& shell : findShells(surface.shape->triangles, signs_)) {
    if (!facesOut(shell, tree_, signs_)) {
      for (const std::uint32_t triangle : shell)
        signs_[triangle] = -signs_[triangle];
    }
  }
}

SignedSurface::Foot SignedSurface::footOf(const Eigen::Vector3f& point) const {
  const Facet& facet = nearestTo(point);
  Foot foot = footOn(facet, point);
  const bool is_beside = !facet.faces(point);
  if (is_beside)
    foot.sagitta = facet.slack.rim / kSlackPerSagitta;
  // Beside a facet, its normal does not tell the side.
  if (is_mesh_ && foot.distance != 0 && (foot.distance > depth_of_doubt_ || is_beside))
    foot.distance = std::copysign(foot.distance, contains(point, point - foot.point) ? -1.F : 1.F);
  return foot;
}

const Facet& SignedSurface::nearestTo(const Eigen::Vector3f& point) const {
  return *tree_.nearest(point, Eigen::Vector3f::Zero(), 0, std::numeric_limits<float>::infinity());
}

SignedSurface::Foot SignedSurface::footOn(const Facet& facet, const Eigen::Vector3f& point) const {
  const Eigen::Vector3f nearest = facet.closest(point);
  const Eigen::Vector3f normal = outwardNormal(facet);
  return {nearest, normal, std::copysign((point - nearest).norm(), normal.dot(point - nearest)),
          facet.slack.height / kSlackPerSagitta};
}

Eigen::Vector3f SignedSurface::outwardNormal(const Facet& facet) const {
  return signs_[&facet - tree_.facets().data()] * facet.normal;
}

// A ray from inside leaves more bodies than it enters.
bool SignedSurface::contains(const Eigen::Vector3f& point, const Eigen::Vector3f& direction) const {
  // Along a part's own axes, it would often pass between two facets.
  const Eigen::Vector3f askew = direction.normalized() + Eigen::Vector3f(0.0317F, 0.0731F, 0.0523F);
  int left = 0;
  tree_.forEachAlong(point, askew,
                     [&](const Facet& hit) { left += outwardNormal(hit).dot(askew) > 0 ? 1 : -1; });
  return left > 0;
}

}  // namespace shapeseek
