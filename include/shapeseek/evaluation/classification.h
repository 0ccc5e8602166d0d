#pragma once

#include <shapeseek/common/parallel.h>
#include <shapeseek/evaluation/labelled_queries.h>

namespace shapeseek {

/** \brief The shares of queries that get their own class, by each ClassRule. */
struct ClassAccuracy {
  double nearest_neighbour = 0;  ///< By the nearest example.
  double svm = 0;                ///< By an SVM.
};

/** \brief The figures of Knopp et al.'s Table 2, and of the answer "none of these". */
struct ClassificationFigures {
  std::size_t queries = 0;    ///< Those whose class has an example.
  ClassAccuracy standard;     ///< ST: with all examples, and no expansion.
  ClassAccuracy one_example;  ///< OE: with one example of each class; the mean of 5 draws.
  ClassAccuracy expanded;     ///< OE+QE: the same, expanded through the other models.
  /** \brief With the examples of every second class only: the share of those classes' queries that
   * get a match. */
  double relatives_kept = 0;
  double strangers_refused = 0;  ///< The share of the other classes' queries that get none.
};

/** \brief Every second query of each class, so that the other half can be the examples. */
std::vector<LabelledQuery> halfOfEachClass(const std::vector<LabelledQuery>& queries);

/** \brief Classifies the queries. The models that they show take no part, and all other labelled
 * models are examples. OE+QE uses the method's own verification and expansion.
 * \throws InputError if no query's class has an example. */
ClassificationFigures evaluateClassification(const std::shared_ptr<const Searcher>& searcher,
                                             const Labels& labels,
                                             const std::vector<LabelledQuery>& queries,
                                             const Progress& progress = {});

}  // namespace shapeseek
