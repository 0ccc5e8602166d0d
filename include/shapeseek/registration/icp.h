#pragma once

#include <shapeseek/registration/correspondences.h>

#include <functional>

namespace shapeseek {

/** \brief Pairs surfels, already in the target's frame, with the target. Pairs that are much
 * farther apart than `width` will not count. */
using Pairing = std::function<Correspondences(Surfels moved, float width)>;

/** \brief Like gapsToEdges(), for a target that knows its edges. */
using EdgeSearch = std::function<std::vector<float>(const Surfels& outline, float reach)>;

/** \brief Some iterations of ICP with the same settings. */
struct IcpStage {
  std::size_t points;              ///< So many of the source's first surfels are paired.
  int iterations;                  ///< At most. The stage ends when the pose has come to rest.
  float width;                     ///< Of the robust loss, in the source's lengths.
  std::size_t outline_points = 0;  ///< So many of its outline's are paired with the target's edges.
};

/** \brief How icp() runs. */
struct IcpOptions {
  std::vector<IcpStage> schedule;    ///< From wide to narrow.
  bool free_scale = false;           ///< Whether the size may change.
  const Surfels* outline = nullptr;  ///< The source's, as in Scan, if a stage pairs it.
  EdgeSearch find_edges = {};        ///< If not given, gapsToEdges() with the pairing.
};

/** \brief Iterative closest points: the pose near `target_from_source` that lays the source on the
 * target.
 *
 * The widths are fixed beforehand and never follow the residual, which would close them around
 * whichever face fits first. Surfaces alone leave a flat or straight piece free to slide and to
 * grow; the outline then holds it. */
Alignment icp(const Surfels& source, const Pairing& pair, Alignment target_from_source,
              const IcpOptions& options);

/** \brief For each point of an outline in the target's frame, how far the target's surface goes on
 * beyond it: below 0 if it ends before, and infinite if that is not well within `reach`. */
std::vector<float> gapsToEdges(const Surfels& outline, const Pairing& pair, float reach);

}  // namespace shapeseek
