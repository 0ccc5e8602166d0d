#pragma once

#include <shapeseek/registration/alignment.h>

namespace shapeseek {

/** \brief Points of a scan, each paired with the nearest disc of a model, in the model's frame.
 *
 * The distance from a point to a disc has two parts: its height over the disc's plane, and how far
 * it overhangs the rim. So points slide freely along a surface, but not past its edges.
 */
class Correspondences {
 public:
  /** \brief Pairs point i of `scan` with disc `nearest[i]` of `model`, or with none where that is
   * not an index. */
  Correspondences(Surfels scan, const Surfels& model, const std::vector<std::uint32_t>& nearest,
                  float disc_radius);

  /** \brief The scan's points. */
  const Surfels& scan() const { return scan_; }

  /** \brief The normal of point i's disc. */
  Eigen::Vector3f normal(std::size_t i) const {
    return {normals_.x[i], normals_.y[i], normals_.z[i]};
  }

  /** \brief Whether point i has a disc. */
  bool isPaired(std::size_t i) const { return !normal(i).isZero(0); }

  /** \brief To point i from the nearest point of its disc. */
  Eigen::Vector3f offset(std::size_t i) const {
    const Eigen::Vector3f from_centre(offsets_.x[i], offsets_.y[i], offsets_.z[i]);
    const Eigen::Vector3f along = from_centre - from_centre.dot(normal(i)) * normal(i);
    return from_centre - along * (disc_radius_ / std::max(along.norm(), disc_radius_));
  }

  /** \brief The height of each point over its disc's plane. */
  std::vector<float> heights() const;

  /** \brief The distance of each point from its disc. Very large for a point without one. */
  std::vector<float> distances() const;

  /** \brief The mean over the points of (1 + (d / tolerance)^2)^-2, which is lowered where the
   * normals are at an angle. 1 is a perfect fit. */
  float agreement(float tolerance) const;

  /** \brief One Gauss-Newton step of ICP towards the least sum of Geman-McClure losses with the
   * given width. Motions that the pairs do not constrain stay at rest. `more` are further pairs
   * of the same scan, such as its outline's. */
  Alignment step(float tolerance, bool free_scale, const Correspondences* more = nullptr) const;

  /** \brief The rigid motions along which the pairs resist less than `stiffness`, each way. A
   * shift straight into a plane has a stiffness of 1, and one along it 0. Each takes the scan's
   * points about `distance` far. */
  std::vector<Alignment> looseMotions(float tolerance, float stiffness, float distance) const;

  /** \brief The arrays that the vector code reads. */
  struct Columns {
    const PointColumns& points;   ///< Of the scan.
    const PointColumns& facings;  ///< The scan's normals.
    const PointColumns& offsets;  ///< From each disc's centre to its point.
    const PointColumns& normals;  ///< Of the discs.
    float disc_radius;            ///< Of every disc.
  };

 private:
  struct Equations;

  Equations equations(float tolerance, const Correspondences* more) const;
  Columns columns() const { return {points_, facings_, offsets_, normals_, disc_radius_}; }

  Surfels scan_;
  PointColumns points_, facings_, offsets_, normals_;
  float disc_radius_;
};

}  // namespace shapeseek
