#pragma once

#include <shapeseek/geometry/point_grid.h>
#include <shapeseek/geometry/surfels.h>

namespace shapeseek {

/** \brief Some surfels of a surface, as ascending indices. */
using Region = std::vector<std::uint32_t>;

/** \brief Which surfels lie beside which, for cutting a surface into regions. */
class SurfelGraph {
 public:
  /** \brief Joins the surfels that are within `reach` of each other. */
  SurfelGraph(const Surfels& surfels, float reach);

  /** \brief The connected regions of the surfels that `is_open` marks, largest first. */
  std::vector<Region> components(const std::vector<bool>& is_open, std::size_t least_size) const;

  /** \brief The `size` open surfels that are the fewest steps from `seed`, or all that it reaches.
   */
  Region around(std::uint32_t seed, const std::vector<bool>& is_open, std::size_t size) const;

  /** \brief Marks the surfels in a concave crease, as where two objects touch. Between neighbours
   * there, the normals turn towards each other by more than `bend` radians in one reach. */
  std::vector<bool> creases(const Surfels& surfels, float bend) const;

 private:
  Region flood(std::uint32_t seed, std::vector<bool>& is_open, std::size_t size) const;

  float reach_;
  std::vector<Region> neighbours_;
};

/** \brief A flat stretch of a scene, such as a table or a wall. */
struct ScenePlane {
  Eigen::Hyperplane<float, 3, Eigen::DontAlign> plane;  ///< With a unit normal.
  Eigen::AlignedBox3f extent;                           ///< The box around its points.
  float tolerance = 0;                                  ///< How far its points stray from it.
};

/** \brief The connected planes that are more than `least_diameter` across, largest first. */
std::vector<ScenePlane> findLargePlanes(const Surfels& surfels, float least_diameter);

}  // namespace shapeseek
