#pragma once

#include <shapeseek/registration/alignment.h>

namespace shapeseek {

/** \brief Points of a scan, each paired with the nearest disc of a model, in the model's frame.
 *
 * The distance from a point to a disc has two parts: its height over the disc's plane, and how far
 * it overhangs the rim. So points slide freely along a surface, but not past its edges.
 */
class Contacts {
 public:
  /** \brief Pairs point i of `scan` with disc `nearest[i]` of `model`, or with none where that is
   * not an index. */
  Contacts(Surfels scan, const Surfels& model, const std::vector<std::uint32_t>& nearest,
           float disc_radius);

  /** \brief The scan's points. */
  const Surfels& scan() const { return scan_; }

  /** \brief The normal of point i's disc. */
  Eigen::Vector3f normal(std::size_t i) const {
    return {normals_.x[i], normals_.y[i], normals_.z[i]};
  }

  /** \brief The height of each point over its disc's plane. */
  std::vector<float> heights() const;

  /** \brief The distance of each point from its disc. Very large for a point without one. */
  std::vector<float> distances() const;

  /** \brief The mean over the points of (1 + (d / tolerance)^2)^-2, which is lowered where the
   * normals are at an angle. 1 is a perfect fit. */
  float agreement(float tolerance) const;

  /** \brief One Gauss-Newton step of ICP towards the least sum of Geman-McClure losses with the
   * given width. Motions that the contacts do not constrain stay at rest. */
  Alignment step(float tolerance, bool free_scale) const;

  /** \brief The rigid motions along which the contacts resist less than `stiffness`, each way. A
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

  Equations equations(float tolerance) const;
  Columns columns() const { return {points_, facings_, offsets_, normals_, disc_radius_}; }

  Surfels scan_;
  PointColumns points_, facings_, offsets_, normals_;
  float disc_radius_;
};

}  // namespace shapeseek
