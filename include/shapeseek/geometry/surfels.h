#pragma once

#include <shapeseek/geometry/surface.h>

namespace shapeseek {

/** \brief A surface as small oriented discs of equal area. */
struct Surfels {
  Points points;   ///< The discs' centres.
  Points normals;  ///< Unit length.
  float area = 0;  ///< Of all discs together.

  /** \brief How many discs there are. */
  std::size_t size() const { return points.size(); }

  /** \brief Each disc has an area of spacing^2. */
  float spacing() const { return std::sqrt(area / static_cast<float>(size())); }

  /** \brief The mean of the discs' centres. */
  Eigen::Vector3f centre() const;

  /** \brief The root mean square distance of the discs from centre(). */
  float spread() const;

  /** \brief The given discs, with their share of the area. In ascending order, those of a surface
   * from coarseToFine() are again from coarse to fine. */
  Surfels subset(const std::vector<std::uint32_t>& indices) const;

  /** \brief The same surface as only the first `count` discs, or all if there are fewer. */
  Surfels first(std::size_t count) const;
};

/** \brief The surface from coarse to fine: every prefix of the result covers it evenly, without the
 * clumps and gaps of a random sample. One ordering thus serves every level of detail. */
Surfels coarseToFine(const Surface& surface);

/** \brief The indices of the points in that order. The surface need have no normals. */
std::vector<std::size_t> coarseToFineOrder(const Surface& surface);

/** \brief Points or directions as one array for each axis, padded for vector code. */
struct PointColumns {
  /** \brief The arrays' length is a multiple of this. */
  static constexpr std::size_t kPadding = 16;

  PointColumns() = default;

  /** \brief Room for `count` points, all at (filler, filler, filler). */
  PointColumns(std::size_t count, float filler)
      : x((count + kPadding - 1) / kPadding * kPadding, filler), y(x), z(x) {}

  /** \brief The first `count` points, followed by copies of (filler, filler, filler). */
  PointColumns(const Points& points, std::size_t count, float filler);

  /** \brief Stores point i. */
  void set(std::size_t i, const Eigen::Vector3f& point) {
    x[i] = point.x();
    y[i] = point.y();
    z[i] = point.z();
  }

  std::vector<float> x;  ///< First coordinates.
  std::vector<float> y;  ///< Second coordinates.
  std::vector<float> z;  ///< Third coordinates.
};

}  // namespace shapeseek
