#pragma once

#include <shapeseek/shortlist/signature_index.h>

namespace shapeseek {

/** \brief How histograms are compared. */
struct HistogramOptions {
  Distance distance = Distance::kL1;                       ///< For a complete query.
  Distance partial_distance = Distance::kKullbackLeibler;  ///< For a scan or a piece.
  bool tf_idf = false;  ///< Weigh bin w by ln((N + 1) / N_w), where N_w of N models have it.
  /** \brief The lambda of KL: more forgives more words that the model lacks. */
  float smoothing = 0.5F;
};

/** \brief An inverted file of histograms, which visits only the bins that a query has.
 *
 * The query q and a model p are weighted, then scaled to sum to 1. The scores are
 * - L1: 1 - |q - p|_1 / 2
 * - L2: 1 - |q - p|_2 / sqrt(2)
 * - cosine: q . p / (|q| |p|)
 * - KL: exp(-sum q_w ln(q_w / p'_w)), with p' = (1 - lambda) p + lambda / bins. It runs from the
 *   query to the model, so a model is not blamed for what a partial query lacks.
 *
 * A signature's rows are concentric shells, and the sums run over all of them (Li and Godil's
 * equation 3). A partial query does not show its object's centre, so for it the shells are pooled.
 */
class HistogramIndexing : public Indexing {
 public:
  /** \throws UsageError unless the smoothing lies between 0 and 1. */
  explicit HistogramIndexing(const HistogramOptions& options = {});

  std::string name() const override;
  bool takesSigned() const override { return false; }
  Bytes pack(const Signature& signature) const override;
  SignatureIndex::ConstPtr open(std::size_t models, const ForEachRecord& records) const override;

 private:
  HistogramOptions options_;
};

}  // namespace shapeseek
