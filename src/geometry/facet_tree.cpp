#include "geometry/facet_tree.h"

#include <algorithm>
#include <cmath>

namespace shapeseek {
namespace {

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

auto squaredGapFrom(const Eigen::Vector3f& point) {
  return [point](const Eigen::AlignedBox3f& box) {
    return (box.min() - point).cwiseMax(point - box.max()).cwiseMax(0).squaredNorm();
  };
}

}  // namespace

FacetTree::FacetTree(const Surface& surface)
    : facets_(facetsOf(surface)), axes_(snugAxes(facets_)) {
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

bool FacetTree::walk(Tree::Index node, const auto& gap, const float& limit,
                     const auto& visit) const {
  Tree::VolumeIterator box = nullptr;
  Tree::VolumeIterator boxes_end = nullptr;
  Tree::ObjectIterator facet = nullptr;
  Tree::ObjectIterator facets_end = nullptr;
  tree_.getChildren(node, box, boxes_end, facet, facets_end);
  if (std::any_of(facet, facets_end, [&](const Facet* one) { return visit(*one); }))
    return true;
  if (box == boxes_end)
    return false;
  std::pair nearer{gap(tree_.getVolume(box[0])), box[0]};
  if (box + 1 == boxes_end)
    return nearer.first <= limit && walk(nearer.second, gap, limit, visit);
  std::pair farther{gap(tree_.getVolume(box[1])), box[1]};
  if (farther.first < nearer.first)
    std::swap(nearer, farther);
  return (nearer.first <= limit && walk(nearer.second, gap, limit, visit)) ||
         (farther.first <= limit && walk(farther.second, gap, limit, visit));
}

const Facet* FacetTree::nearest(const Eigen::Vector3f& point, const Eigen::Vector3f& normal,
                                float least_cosine, float reach) const {
  const Facet* found = nullptr;
  float least = reach * reach;
  walk(tree_.getRootIndex(), squaredGapFrom(axes_ * point), least, [&](const Facet& facet) {
    if (const float height = facet.heightOf(point);
        height * height > least || std::abs(facet.normal.dot(normal)) < least_cosine)
      return false;
    if (const float squared = (facet.closest(point) - point).squaredNorm(); squared <= least) {
      found = &facet;
      least = squared;
    }
    return false;
  });
  return found;
}

bool FacetTree::touches(const Eigen::Vector3f& point, const Eigen::Vector3f& normal,
                        float least_cosine, float reach, const Slack& own) const {
  const float widest = std::pow(reach + own.rim, 2.F);
  return walk(tree_.getRootIndex(), squaredGapFrom(axes_ * point), widest, [&](const Facet& facet) {
    if (std::abs(facet.heightOf(point)) > reach + std::max(facet.slack.height, own.height))
      return false;
    // Within its slack, a rough facet may stand for a surface that faces any way.
    const bool faces_alike = std::abs(facet.normal.dot(normal)) >= least_cosine;
    return (facet.closest(point) - point).norm() <=
           (faces_alike ? reach + std::max(facet.slack.rim, own.rim) : facet.slack.height);
  });
}

void FacetTree::forEachAlong(const Eigen::Vector3f& start, const Eigen::Vector3f& direction,
                             const std::function<void(const Facet&)>& visit) const {
  const Eigen::Array3f from = axes_ * start;
  const Eigen::Array3f per_length = (axes_ * direction).array().inverse();
  // How far the ray is from being within all three slabs of a box at once.
  const auto miss = [&](const Eigen::AlignedBox3f& box) {
    const Eigen::Array3f low = (box.min().array() - from) * per_length;
    const Eigen::Array3f high = (box.max().array() - from) * per_length;
    return std::max(low.min(high).maxCoeff(), 0.F) - 1.0001F * low.max(high).minCoeff();
  };
  walk(tree_.getRootIndex(), miss, 0.F, [&](const Facet& facet) {
    const float length = -facet.heightOf(start) / facet.normal.dot(direction);
    if (length > 0 && facet.faces(start + length * direction))
      visit(facet);
    return false;
  });
}

}  // namespace shapeseek
