#pragma once

#include <shapeseek/common/parallel.h>
#include <shapeseek/matching/congruence.h>
#include <shapeseek/search/searcher.h>

namespace shapeseek {

/** \brief How duplicates are sought. */
struct DuplicateOptions {
  CongruenceOptions congruence;  ///< When two models are the same part.
  ModelFilter filter;            ///< The models that take part.
  Progress progress;             ///< Told of each phase. It may throw to stop the search.
};

/** \brief Stored models that are the same part, in the order of their names. At least two. */
using DuplicateGroup = std::vector<ModelInfo>;

/** \brief Groups the stored models that are the same part under another name, pose or mesh.
 *
 * Each model is tested by findCongruence() against the few most similar models of its own
 * dimensions, so the tests grow in proportion to the collection. True size counts. Where only one
 * of two models has a unit, the other may be in that unit or in metres.
 *
 * \code
 * for (const DuplicateGroup& group : DuplicateFinder(recognizer.cascades()->searcher()).find())
 * \endcode
 */
class DuplicateFinder {
 public:
  /** \brief On the searcher's models. */
  explicit DuplicateFinder(std::shared_ptr<const Searcher> searcher)
      : searcher_(std::move(searcher)) {}

  /** \brief The groups, in the order of their first names.
   * \throws UsageError for a tolerance that is not between 0 and 0.1. */
  std::vector<DuplicateGroup> find(const DuplicateOptions& options = {}) const;

 private:
  std::shared_ptr<const Searcher> searcher_;
};

}  // namespace shapeseek
