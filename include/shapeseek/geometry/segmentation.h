#pragma once

#include <shapeseek/geometry/point_grid.h>
#include <shapeseek/geometry/surfels.h>

namespace shapeseek {

/** \brief Some surfels of a surface, as ascending indices. */
using Region = std::vector<std::uint32_t>;

/** \brief For each surfel, 1 or 0. */
using Marks = std::vector<std::uint8_t>;

/** \brief Which surfels lie beside which, for cutting a surface into regions. */
class SurfelGraph {
 public:
  /** \brief Joins the surfels that are within `reach` of each other. */
  SurfelGraph(const Surfels& surfels, float reach);

  /** \brief The connected regions of the surfels that `is_open` marks, largest first. */
  std::vector<Region> components(const Marks& is_open, std::size_t least_size) const;

  /** \brief The `size` open surfels that are the fewest steps from `seed`, or all that it reaches.
   */
  Region around(std::uint32_t seed, const Marks& is_open, std::size_t size) const;

  /** \brief At each surfel, the most that the normals turn towards each other within one reach, in
   * radians. It is large in a crease, as where two objects touch. */
  std::vector<float> concavities(const Surfels& surfels) const;

 private:
  Region flood(std::uint32_t seed, Marks& is_open, std::size_t size) const;

  float reach_;
  std::vector<Region> neighbours_;
};

/** \brief Joins the regions that continue each other's surface across a gap of up to `reach`, as
 * the strips between a hand's fingers do. Returns only the regions that were joined from several.
 * \param surfels From coarse to fine.
 * \param regions Of them.
 * \param reach The widest gap. */
std::vector<Region> joinAcrossGaps(const Surfels& surfels, const std::vector<Region>& regions,
                                   float reach);

}  // namespace shapeseek
