#pragma once

#include <shapeseek/verification/verifier.h>

namespace shapeseek {

/** \brief How many results a ViewVerifier looks at. */
struct ViewVerifierOptions {
  std::size_t candidates = 48;  ///< More cost time and add little.
};

/** \brief Orders the first results of a partial query by how well single sides of them match it.
 *
 * The query and each model have a code for each view: the rows of Query::for_verifier and of the
 * signatures in Gallery::for_verifier. With c(q, m) the cosine between two of them, a model's
 * evidence is the sum over q of max(0, max over m of c(q, m))^3. The verdict accepts and rejects
 * nothing, and is empty for a query without such codes.
 */
class ViewVerifier : public Verifier {
 public:
  /** \brief With the given depth. */
  explicit ViewVerifier(const ViewVerifierOptions& options = {}) : options_(options) {}

  Verdict verify(const Query& query, const Scores& scores, const Gallery& gallery) const override;
  bool readsFeatures() const override { return false; }

 private:
  ViewVerifierOptions options_;
};

}  // namespace shapeseek
