#pragma once

#include <shapeseek/search/labels.h>
#include <shapeseek/search/searcher.h>

#include <mutex>

namespace shapeseek {

class KernelSvm;

/** \brief How a Classifier gets from likenesses to classes. */
enum class ClassRule {
  kNearestNeighbours,  ///< The nearest examples vote.
  kSvm                 ///< A support vector machine, with the likeness as its kernel.
};

/** \brief How a Classifier works. */
struct ClassifierOptions {
  ClassRule rule = ClassRule::kNearestNeighbours;  ///< An SVM is trained at construction.
  std::size_t neighbours = 1;                      ///< How many examples vote.
  SearchOptions search;  ///< Its verifier, expansion, distance and filter apply.
  /** \brief The least Classification::likeness of a match. Unless given, it is worked out from how
   * alike the examples are within their classes and between them. */
  std::optional<double> threshold;
};

/** \brief A class that a query may be of. */
struct ClassResult {
  std::string label;  ///< The class.
  double score = 0;   ///< Higher is better; at most 1.
  std::string model;  ///< Its example that is most like the query.
};

/** \brief The answer to "which class is this?". */
struct Classification {
  bool match = false;                ///< False for "none of these".
  double likeness = 0;               ///< Of the query and its nearest example, before expansion.
  double threshold = 0;              ///< What a match must reach.
  std::vector<ClassResult> results;  ///< Every class, best first.
};

/** \brief Classifies shapes by one or more labelled examples of each class, among stored models
 * that need no labels: Knopp et al.'s section 6. Threads may share it.
 *
 * The query is searched for, with the method's expansion. If the method verifies, the examples of a
 * class that has few are expanded too: each stands for the mean of itself and its verified results.
 */
class Classifier {
 public:
  /** \brief Labels of models that are not stored, or that the filter refuses, are ignored.
   * \throws UsageError if no example is left, or too many for an SVM. */
  Classifier(std::shared_ptr<const Searcher> searcher, const Labels& labels,
             ClassifierOptions options = {});

  /** \brief The class of a scan, a piece or a complete shape. */
  Classification classify(const Shape& shape) const;

  /** \brief The class of a query from Searcher::describe() or Gallery::query(). */
  Classification classify(const Query& query) const;

  /** \brief The first step of classify(), which does not depend on the labels or the rule. */
  Scores search(Query query) const;

  /** \brief The second step: every class, best first, given the scores of search(). */
  std::vector<ClassResult> rankClasses(const Scores& scores) const;

 private:
  struct Example {
    std::size_t model;
    std::size_t label;
    Ranking members;  // Itself, and what it is expanded with.
  };

  void expandExamples();
  void trainSvm();
  std::vector<float> likenessToExamples(const Scores& scores) const;
  Scores firstScores(Query query) const;
  double measureThreshold(bool partial) const;

  std::shared_ptr<const Searcher> searcher_;
  ClassifierOptions options_;
  std::vector<std::string> labels_;
  std::vector<Example> examples_;
  std::shared_ptr<const KernelSvm> svm_;
  mutable std::mutex threshold_mutex_;
  mutable std::map<bool, double> thresholds_;  // By whether the query is partial.
};

}  // namespace shapeseek
