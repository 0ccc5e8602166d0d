#pragma once

#include <shapeseek/geometry/surface.h>

#include <unsupported/Eigen/BVH>

namespace shapeseek {

/** How far the smooth surface that a facet stands for may lie from it. */
struct Slack {
  float height = 0;  ///< Above or below it.
  float rim = 0;     ///< In any direction: the flat end of a round rod has a round edge.
};

/** A flat piece of a shape. */
struct Facet {
  std::array<Eigen::Vector3f, 3> corners;  ///< Counter-clockwise about the normal.
  Eigen::Vector3f normal;                  ///< Unit length, to either side of the shape.
  Slack slack = {};

  /** Its point that is nearest to `point`. */
  Eigen::Vector3f closest(const Eigen::Vector3f& point) const;
};

/** All triangles of a mesh, or a facet around each point of a cloud's surface, ready for exact
 * distance queries. Threads may share it. */
class FacetTree {
 public:
  explicit FacetTree(const Surface& surface);

  /** The nearest facet within `reach` whose normal is within the angle of `least_cosine` of the
   * line of `normal`; null if there is none. */
  const Facet* nearest(const Eigen::Vector3f& point, const Eigen::Vector3f& normal,
                       float least_cosine, float reach) const;

  /** Whether any such facet is within `reach` plus the larger of its slack and the point's own. */
  bool touches(const Eigen::Vector3f& point, const Eigen::Vector3f& normal, float least_cosine,
               float reach, const Slack& own) const;

 private:
  std::vector<Facet> facets_;
  Eigen::Matrix3f axes_;  // Of the tree's boxes, as rows.
  Eigen::KdBVH<float, 3, const Facet*> tree_;
};

}  // namespace shapeseek
