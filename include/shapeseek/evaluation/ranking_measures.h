#pragma once

#include <array>
#include <cstddef>
#include <vector>

namespace shapeseek {

/** \brief The Princeton Shape Benchmark's measures of a ranking, or their means over several. Each
 * runs from 0 to 1. C stored models are of the query's class. */
struct RankingMeasures {
  /** \brief The curve has a point at each of 1 / kRecalls, 2 / kRecalls, ... 1. */
  static constexpr std::size_t kRecalls = 20;

  std::size_t queries = 0;       ///< How many rankings the means are of.
  double nearest_neighbour = 0;  ///< NN: the first result is right.
  double first_tier = 0;         ///< The recall among the first C results.
  double second_tier = 0;        ///< The recall among the first 2 C.
  double e_measure = 0;          ///< The harmonic mean of precision and recall among the first 32.
  double dcg = 0;  ///< The sum of 1 / log2(max(rank, 2)) over right results, by its best value.
  double average_precision = 0;  ///< The area under the precision-recall curve; its mean is mAP.
  std::array<double, kRecalls> precision{};  ///< At the first rank that reaches each recall.

  /** \brief Takes more rankings into the means. */
  void add(const RankingMeasures& other);
};

/** \brief Measures one ranking. `is_right` has an entry for each result, best first, and `relevant`
 * is C. Without a relevant model there is nothing to measure, and `queries` is 0. */
RankingMeasures measureRanking(const std::vector<bool>& is_right, std::size_t relevant);

}  // namespace shapeseek
