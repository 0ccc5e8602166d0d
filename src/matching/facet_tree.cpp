#include "matching/facet_tree.h"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace shapeseek {
namespace {

// Facets that meet at less than 40 degrees stand for a curved surface, and others for an edge.
constexpr float kSmoothCosine = 0.766F;
// A mesher's vertices are not exactly on the surface either, nor evenly spread. More lets a rod of
// a slightly other diameter pass.
constexpr float kSlackPerSagitta = 2;
constexpr float kMostOwnSagittas = 16;
// A cloud's facet reaches this many spacings from its point, which closes the gaps of a random
// sample. The surface may leave its plane by the other number.
constexpr float kCloudFacetSpacings = 2;
constexpr float kCloudSlackSpacings = 0.6F;

// An arc that turns by the angle a over a chord of length w lies up to w a / 8 from the chord.
std::vector<float> sagittas(const std::vector<Triangle>& triangles,
                            const std::vector<Facet>& facets) {
  struct Side {
    std::uint64_t ends;
    std::uint32_t facet;
    float width;  // Of the facet, across this side.
  };
  std::vector<Side> sides;
  for (std::uint32_t f = 0; f < facets.size(); ++f) {
    const std::array<Eigen::Vector3f, 3>& corners = facets[f].corners;
    for (int i = 0; i < 3; ++i) {
      const auto [low, high] = std::minmax(triangles[f][i], triangles[f][(i + 1) % 3]);
      const Eigen::Vector3f along = (corners[(i + 1) % 3] - corners[i]).normalized();
      sides.push_back({std::uint64_t{low} << 32U | high, f,
                       along.cross(corners[(i + 2) % 3] - corners[i]).norm()});
    }
  }
  std::sort(sides.begin(), sides.end(), [](const Side& a, const Side& b) {
    return std::tie(a.ends, a.facet) < std::tie(b.ends, b.facet);
  });
  std::vector<float> sums(facets.size());
  for (std::size_t i = 1; i < sides.size(); ++i) {
    const Facet& one = facets[sides[i - 1].facet];
    const Facet& other = facets[sides[i].facet];
    const float cosine = std::min(std::abs(one.normal.dot(other.normal)), 1.F);
    if (sides[i - 1].ends != sides[i].ends || cosine < kSmoothCosine)
      continue;
    // The narrower one, since a wide plane that runs into a fillet does not bend.
    const float sagitta = std::min(sides[i - 1].width, sides[i].width) * std::acos(cosine) / 8;
    sums[sides[i - 1].facet] += sagitta;
    sums[sides[i].facet] += sagitta;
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

// Boxes along a machined part's own faces are tight. The rows are the normals of the largest facet
// and of the largest one across it.
Eigen::Matrix3f snugAxes(const std::vector<Facet>& facets) {
  const auto largest_across = [&](const Eigen::Vector3f& axis) {
    Eigen::Vector3f best = Eigen::Vector3f::Zero();
    for (const auto& [corners, normal, slack] : facets) {
      const Eigen::Vector3f area = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
      const Eigen::Vector3f across = area - area.dot(axis) * axis;
      if (across.squaredNorm() > best.squaredNorm() && std::abs(normal.dot(axis)) < 0.9F)
        best = across;
    }
    return best.normalized();
  };
  Eigen::Matrix3f axes;
  axes.row(0) = largest_across(Eigen::Vector3f::Zero());
  axes.row(1) = largest_across(axes.row(0));
  axes.row(2) = axes.row(0).cross(axes.row(1));
  return axes.isUnitary(1e-3F) ? axes : Eigen::Matrix3f::Identity();
}

// Eigen's BVIntersect() walks the tree with it, until `visit` returns true.
template <typename Visit>
struct FacetWalk {
  Eigen::Vector3f centre;  // In the frame of the boxes.
  const float& reach;      // It may shrink on the way.
  const Visit& visit;

  bool intersectVolume(const Eigen::AlignedBox3f& box) const {
    return box.squaredExteriorDistance(centre) <= reach * reach;
  }

  bool intersectObject(const Facet* facet) const { return visit(*facet); }
};

float heightOver(const Facet& facet, const Eigen::Vector3f& point) {
  return std::abs(facet.normal.dot(point - facet.corners[0]));
}

}  // namespace

Eigen::Vector3f Facet::closest(const Eigen::Vector3f& point) const {
  Eigen::Vector3f nearest = point - normal.dot(point - corners[0]) * normal;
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

FacetTree::FacetTree(const Surface& surface)
    : facets_(surface.shape->isMesh() ? facetsOfMesh(*surface.shape) : facetsOfCloud(surface)),
      axes_(snugAxes(facets_)) {
  std::vector<const Facet*> objects;
  std::vector<Eigen::AlignedBox3f> boxes;
  for (const Facet& facet : facets_) {
    Eigen::AlignedBox3f box;
    for (const Eigen::Vector3f& corner : facet.corners)
      box.extend(axes_ * corner);
    objects.push_back(&facet);
    boxes.emplace_back(box.min().array() - facet.slack.rim, box.max().array() + facet.slack.rim);
  }
  tree_.init(objects.begin(), objects.end(), boxes.begin(), boxes.end());
}

const Facet* FacetTree::nearest(const Eigen::Vector3f& point, const Eigen::Vector3f& normal,
                                float least_cosine, float reach) const {
  const Facet* found = nullptr;
  const auto visit = [&](const Facet& facet) {
    if (std::abs(facet.normal.dot(normal)) < least_cosine || heightOver(facet, point) > reach)
      return false;
    if (const float distance = (facet.closest(point) - point).norm(); distance <= reach) {
      found = &facet;
      reach = distance;
    }
    return false;
  };
  FacetWalk<decltype(visit)> walk{axes_ * point, reach, visit};
  Eigen::BVIntersect(tree_, walk);
  return found;
}

bool FacetTree::touches(const Eigen::Vector3f& point, const Eigen::Vector3f& normal,
                        float least_cosine, float reach, const Slack& own) const {
  bool is_touched = false;
  const auto visit = [&](const Facet& facet) {
    if (heightOver(facet, point) > reach + std::max(facet.slack.height, own.height))
      return false;
    // Within its slack, a rough facet may stand for a surface that faces any way.
    const bool faces_alike = std::abs(facet.normal.dot(normal)) >= least_cosine;
    is_touched = (facet.closest(point) - point).norm() <=
                 (faces_alike ? reach + std::max(facet.slack.rim, own.rim) : facet.slack.height);
    return is_touched;
  };
  const float widest = reach + own.rim;
  FacetWalk<decltype(visit)> walk{axes_ * point, widest, visit};
  Eigen::BVIntersect(tree_, walk);
  return is_touched;
}

}  // namespace shapeseek
