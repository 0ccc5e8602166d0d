#pragma once

#include <shapeseek/verification/verifier.h>
#include <shapeseek/verification/weak_shape_model.h>

namespace shapeseek {

/** \brief Which results a LayoutVerifier looks at, and which it accepts. */
struct LayoutVerifierOptions {
  Layout layout = Layout::kWn;  ///< The weak shape model.
  std::size_t shortlist = 15;   ///< How many of the first results are checked.
  /** \brief The least evidence that is accepted. Unless given, it is 0.11 for WN, 0.2 for WN-global
   * and 0.6 for W2, on every collection. */
  std::optional<double> threshold = {};
};

/** \brief Knopp et al.'s verification, section 4.
 *
 * The evidence for the result of rank k is WeakShapeModel::agreement() / sqrt(k): the farther down
 * the first stage put it, the better its layout must agree. Results are ordered by it. Those that
 * it rejects come from far down the ranking.
 */
class LayoutVerifier : public Verifier {
 public:
  /** \brief WN, unless the options say otherwise. */
  explicit LayoutVerifier(const LayoutVerifierOptions& options = {}) : options_(options) {}

  Verdict verify(const Query& query, const Scores& scores, const Gallery& gallery) const override;

 private:
  LayoutVerifierOptions options_;
};

}  // namespace shapeseek
