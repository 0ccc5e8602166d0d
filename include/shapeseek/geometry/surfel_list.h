#pragma once

#include <shapeseek/geometry/surfels.h>

namespace shapeseek {

/** \brief Nearest neighbours among a few thousand surfels, by comparing with them all.
 *
 * At this size vector code beats a tree, there is nothing to build, and any prefix of the surfels
 * can be searched. A surfel that faces another way counts as farther, which keeps a thin wall's two
 * sides apart.
 */
class SurfelList {
 public:
  /** \brief The most surfels that are searched. */
  static constexpr std::size_t kMostSurfels = 4096;

  SurfelList() = default;

  /** \brief The surfels should lie around the origin, in the order of coarseToFine(). */
  explicit SurfelList(Surfels surfels);

  /** \brief What is searched. */
  const Surfels& surfels() const { return surfels_; }

  /** \brief For each query (p, n), the surfel (q, m) among the first `count` that minimises
   * |p - q|^2 + (lever |n - m|)^2, to three digits. */
  std::vector<std::uint32_t> nearest(const Surfels& queries, std::size_t count, float lever) const;

 private:
  Surfels surfels_;
  std::vector<float> squares_;  // Of the points' lengths.
};

}  // namespace shapeseek
