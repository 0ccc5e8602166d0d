#pragma once

#include "geometry/facet_tree.h"

namespace shapeseek {

// A model's facets as the boundary of its material, whatever their winding, and also where bodies
// overlap. A cloud's normals must point out. Threads may share it.
class SignedSurface {
 public:
  // Where the facets come nearest to a point.
  struct Foot {
    Eigen::Vector3f point;
    Eigen::Vector3f normal;  // The facet's, out of the material.
    float distance;          // Below 0 from inside the material.
    float sagitta;           // How far the curved surface that the facet stands for may be from it.
  };

  explicit SignedSurface(const Surface& surface);

  Foot footOf(const Eigen::Vector3f& point) const;

  // Sooner, but the distance's sign may be wrong.
  Foot unsignedFootOf(const Eigen::Vector3f& point) const {
    return footOn(nearestTo(point), point);
  }

  // See FacetTree::nearest().
  bool hasFacetLike(const Eigen::Vector3f& point, const Eigen::Vector3f& normal, float least_cosine,
                    float reach) const {
    return tree_.nearest(point, normal, least_cosine, reach) != nullptr;
  }

 private:
  const Facet& nearestTo(const Eigen::Vector3f& point) const;
  Foot footOn(const Facet& facet, const Eigen::Vector3f& point) const;
  Eigen::Vector3f outwardNormal(const Facet& facet) const;
  bool contains(const Eigen::Vector3f& point, const Eigen::Vector3f& direction) const;

  FacetTree tree_;
  std::vector<float> signs_;  // Of each facet's normal: 1 if it points out, or -1.
  bool is_mesh_;
  float depth_of_doubt_;  // Beyond this, a point before one body's face may be in another body.
};

}  // namespace shapeseek
