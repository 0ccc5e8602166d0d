#pragma once

#include <shapeseek/common/parallel.h>
#include <shapeseek/evaluation/labelled_queries.h>
#include <shapeseek/evaluation/ranking_measures.h>

namespace shapeseek {

/** \brief One way to search, to be compared with others. What is not given is the method's own. */
struct SearchVariant {
  std::string name;                                ///< For tables and plots.
  std::optional<Verifier::ConstPtr> verifier{};    ///< A null pointer for none.
  std::optional<Expansion::ConstPtr> expansion{};  ///< A null pointer for none.
  std::optional<Distance> distance{};              ///< Between signatures.
};

/** \brief How well one variant ranks. */
struct RetrievalFigures {
  std::string name;                                 ///< The variant's.
  RankingMeasures overall;                          ///< The means over all queries.
  std::map<std::string, RankingMeasures> by_class;  ///< Over each class's queries.
  std::map<std::string, RankingMeasures> by_group;  ///< Over each group's queries.
};

/** \brief Ranks all stored models for each query, in each variant.
 *
 * A query is described once, and verified once for all variants with the same verifier and
 * distance. Stored models without a label count as wrong results, and a query whose class has no
 * other stored model does not count. */
std::vector<RetrievalFigures> evaluateRetrieval(
    const Searcher& searcher, const Labels& labels, const std::vector<LabelledQuery>& queries,
    const std::vector<SearchVariant>& variants = {{"default"}}, const Progress& progress = {});

}  // namespace shapeseek
