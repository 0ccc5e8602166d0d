#pragma once

#include <shapeseek/verification/verifier.h>

namespace shapeseek {

/** \brief Which results a ReciprocalVerifier looks at, and which it accepts. */
struct ReciprocalVerifierOptions {
  std::size_t neighbours = 8;  ///< K.
  std::size_t shortlist = 15;  ///< How many of the first results are checked.
};

/** \brief K-reciprocal nearest neighbours (KRN): Knopp et al.'s section 7.1.2.
 *
 * A result is accepted if the query would be among its own first K results: if fewer than K other
 * models score higher against it than the query does. Accepted results move to the front. It needs
 * no local features. The rule is made for complete shapes: a partial query scores lower than they
 * do, or by another distance, so fewer of its results pass.
 */
class ReciprocalVerifier : public Verifier {
 public:
  /** \brief With the given K. */
  explicit ReciprocalVerifier(const ReciprocalVerifierOptions& options = {}) : options_(options) {}

  Verdict verify(const Query& query, const Scores& scores, const Gallery& gallery) const override;

 private:
  ReciprocalVerifierOptions options_;
};

}  // namespace shapeseek
