#pragma once

#include <shapeseek/expansion/expansion.h>

namespace shapeseek {

/** \brief How a query is averaged with its results. */
struct AverageExpansionOptions {
  bool negatives = false;           ///< Subtract the rejected results too: AEneg instead of AE.
  std::size_t most_positives = 10;  ///< How many of the best accepted results are added.
};

/** \brief Asks again with the mean of the query and its verified results: AE and AEneg, of Knopp et
 * al.'s sections 5.1 and 5.2.
 *
 * b' = f((b_q + sum of P accepted b) / (P + 1) - (sum of N rejected b) / N), their equation 3. AE
 * has no second term. f sets negative bins to 0, and leaves signed codes alone. The index weighs b'
 * as it does any query.
 */
class AverageExpansion : public Expansion {
 public:
  /** \brief AE, unless the options say otherwise. */
  explicit AverageExpansion(const AverageExpansionOptions& options = {}) : options_(options) {}

  Scores expand(const Query& query, const Scores& scores, const Verdict& verdict,
                const Gallery& gallery) const override;

  /** \brief The query with b' as its signatures. */
  Query expanded(Query query, const Verdict& verdict, const Gallery& gallery) const;

 private:
  AverageExpansionOptions options_;
};

}  // namespace shapeseek
