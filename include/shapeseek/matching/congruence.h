#pragma once

#include <shapeseek/geometry/point_grid.h>
#include <shapeseek/registration/alignment.h>

namespace shapeseek {

class FacetTree;

/** \brief When two complete shapes count as the same part. */
struct CongruenceOptions {
  /** \brief How far the surfaces may lie apart, as a share of the square root of their area. What
   * the facets of a curved surface or the spacing of a cloud explain comes on top. */
  float tolerance = 0.001F;
};

/** \brief A complete mesh or cloud, prepared to be compared with others. Threads may share it. */
struct Solid {
  /** \throws InputError if the shape has too little in it to describe. */
  explicit Solid(const Shape& shape);

  Surface surface;                          ///< Dense probes of the outer surface.
  PointGrid grid;                           ///< Of the probes.
  std::shared_ptr<const FacetTree> facets;  ///< What the other's probes must lie on.
};

/** \brief The rigid motion that puts `one` onto `other` if they are the same part: the outer
 * surface of each then lies on the other. A mirror image, another size or one more hole is another
 * part; another mesh is not.
 *
 * Poses come from pairs of probes that lie alike about their centres, and are refined by ICP. Where
 * a pose leaves probes off the other surface, the next poses are sought among those probes, so a
 * keyway or a single hole finds its place on an otherwise symmetric part.
 * \param scale Takes the lengths of `one` to those of `other`, where their units differ.
 */
std::optional<Alignment> findCongruence(const Solid& one, const Solid& other,
                                        const CongruenceOptions& options = {}, float scale = 1);

}  // namespace shapeseek
