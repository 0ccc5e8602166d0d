#pragma once

#include <cstddef>
#include <limits>
#include <vector>

namespace shapeseek {

/** \brief A number for each stored model, by position. Higher is more alike. */
using Scores = std::vector<float>;

/** \brief The score of a model that takes no part in a query. */
inline constexpr float kExcluded = -std::numeric_limits<float>::infinity();

/** \brief Positions of stored models, best first. */
using Ranking = std::vector<std::size_t>;

/** \brief The `count` models with the highest scores, the earlier of equals first, and none that
 * is kExcluded. */
Ranking bestModels(const Scores& scores, std::size_t count);

}  // namespace shapeseek
