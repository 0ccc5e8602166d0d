#pragma once

#include <shapeseek/shortlist/gallery.h>

namespace shapeseek {

/** \brief How clearly a channel groups the stored models, from 0 to 1: the share of a model's ten
 * neighbours that a neighbour of it has too. It takes no labels, and a bounded number of queries.
 */
float cohesion(const SignatureIndex& index, std::size_t models);

/** \brief Each channel's weight times the fifth power of its cohesion, scaled to sum to 1.
 *
 * A channel that does not suit a collection scatters its families, and so counts for less. With too
 * few models to tell, the weights keep their proportions.
 */
std::vector<float> balancedWeights(const Gallery& gallery);

}  // namespace shapeseek
