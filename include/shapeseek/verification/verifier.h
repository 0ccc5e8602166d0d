#pragma once

#include <shapeseek/shortlist/gallery.h>

namespace shapeseek {

/** \brief What verification found among the first results. */
struct Verdict {
  Ranking checked;   ///< The models that it looked at, in its own order.
  Ranking accepted;  ///< Those of the query's kind, best first.
  Ranking rejected;  ///< Those that are of another kind.

  /** \brief The scores, with those of the checked models dealt out again in the new order. */
  Scores reordered(Scores scores) const;
};

/** \brief The cascade's fourth stage: a closer look at the first results. */
class Verifier {
 public:
  /** \brief Stages are shared and never change. */
  using ConstPtr = std::shared_ptr<const Verifier>;

  virtual ~Verifier() = default;

  /** \brief Judges the models with the best `scores`. Threads call it at the same time. */
  virtual Verdict verify(const Query& query, const Scores& scores,
                         const Gallery& gallery) const = 0;

  /** \brief Whether it needs Query::features. */
  virtual bool readsFeatures() const { return true; }
};

}  // namespace shapeseek
