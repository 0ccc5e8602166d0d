#pragma once

#include <shapeseek/search/labels.h>
#include <shapeseek/search/searcher.h>

namespace shapeseek {

/** \brief A query whose class is known. */
struct LabelledQuery {
  std::string label;  ///< Its class.
  std::string model;  ///< The model that it shows, which is left out of its results; may be empty.
  std::string group;  ///< Any other way to break the figures down, such as a sensor; may be empty.
  /** \brief Describes it. Nothing if that failed, which counts as a miss. Thread-safe. */
  std::function<std::optional<Query>()> describe;
};

/** \brief What of a stored model is the query. */
enum class Portion {
  kWhole,      ///< All of it.
  kSixth,      ///< The sixth of its surface around a random point: Li and Godil's section 5.
  kOuterSixth  ///< The sixth that is farthest from its centre, such as a gear's teeth.
};

/** \brief Each labelled stored model as a query. The searcher must outlive them.
 *
 * A sixth is a sixth of the model's stored features, as in the paper. For a method that stores
 * none, it is cut from the surface and described anew, which is harder. */
std::vector<LabelledQuery> storedQueries(const Searcher& searcher, const Labels& labels,
                                         Portion portion = Portion::kWhole);

}  // namespace shapeseek
