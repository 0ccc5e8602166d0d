#pragma once

#include <shapeseek/expansion/expansion.h>

namespace shapeseek {

/** \brief Pairwise coupling (PC): Knopp et al.'s section 5.3.
 *
 * An SVM learns to tell the query and its accepted results from the rejected ones, with the first
 * stage's score as its kernel k. A model x then scores 1 / (1 + exp(-f(x))), where
 * f(x) = sum of alpha_i y_i k(x_i, x) + b. With no rejected result, it is AverageExpansion.
 */
class SvmExpansion : public Expansion {
 public:
  /** \brief Takes at most so many of the best accepted results. */
  explicit SvmExpansion(std::size_t most_positives = 10) : most_positives_(most_positives) {}

  Scores expand(const Query& query, const Scores& scores, const Verdict& verdict,
                const Gallery& gallery) const override;

 private:
  std::size_t most_positives_;
};

}  // namespace shapeseek
