#pragma once

#include <shapeseek/expansion/neighbour_graph.h>

namespace shapeseek {

/** The most entries of a profile. More cost time and add little. */
inline constexpr std::size_t kProfileEntries = 40;

/** For each model, where walks over the graph end: the largest entries of its row of
 * (I - alpha S)^-1. `last` is the result for the graph's earlier state, or empty. In a large graph,
 * only the walks near a change are taken again. */
Links walkEnds(const NeighbourGraph& graph, float continuation, const Links& last);

/** The square roots of each model's shares of its walks, which have unit length. */
Links toProfiles(Links ends);

}  // namespace shapeseek
