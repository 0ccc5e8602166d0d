#pragma once

#include <unsupported/Eigen/BVH>

#include <functional>

#include "geometry/facets.h"

namespace shapeseek {

// A surface's facets, ready for exact distance queries. Threads may share it.
class FacetTree {
 public:
  explicit FacetTree(const Surface& surface);
  FacetTree(FacetTree&&) = default;  // A copy's tree would point to the original's facets.

  const std::vector<Facet>& facets() const { return facets_; }

  // The nearest facet within `reach` whose normal is within the angle of `least_cosine` of the
  // line of `normal`; null if there is none.
  const Facet* nearest(const Eigen::Vector3f& point, const Eigen::Vector3f& normal,
                       float least_cosine, float reach) const;

  // Whether any such facet is within `reach` plus the larger of its slack and the point's own.
  bool touches(const Eigen::Vector3f& point, const Eigen::Vector3f& normal, float least_cosine,
               float reach, const Slack& own) const;

  // Visits the facets that a ray goes through, in no order.
  void forEachAlong(const Eigen::Vector3f& start, const Eigen::Vector3f& direction,
                    const std::function<void(const Facet&)>& visit) const;

 private:
  using Tree = Eigen::KdBVH<float, 3, const Facet*>;

  // Visits the facets in the boxes whose `gap` is at most `limit`, the nearer box first, until
  // `visit` returns true. That may lower the limit.
  bool walk(Tree::Index node, const auto& gap, const float& limit, const auto& visit) const;

  std::vector<Facet> facets_;
  Eigen::Matrix3f axes_;  // Of the tree's boxes, as rows.
  Tree tree_;
};

}  // namespace shapeseek
