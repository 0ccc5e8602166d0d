#pragma once

#include <shapeseek/encoding/encoder.h>

namespace shapeseek {

/** \brief The size of a residual code, which has `words` x `dimensions` numbers. */
struct ResidualOptions {
  std::size_t words = 256;      ///< Fewer if there are fewer descriptors to learn from.
  std::size_t dimensions = 32;  ///< Principal components kept; fewer for shorter descriptors.
  bool per_view = false;        ///< A row for each of Features::views, instead of one for all.
};

/** \brief Residual codes (VLAD): for each word, the direction in which its descriptors miss it.
 *
 * A descriptor is projected on its partly whitened principal components and scaled to unit length.
 * The unit vectors from each word to its descriptors are summed, and each word's sum is scaled to
 * unit length, so that a repeated feature does not outvote the rest. The signature is that code,
 * less the training models' mean, as a row of unit length.
 */
class ResidualEncoding : public Encoding {
 public:
  /** \throws UsageError for no words or no dimensions. */
  explicit ResidualEncoding(const ResidualOptions& options = {});

  std::string name() const override;
  bool isSigned() const override { return true; }
  Bytes train(const TrainingModels& models) const override;
  Encoder::ConstPtr encoder(std::string_view trained) const override;

 private:
  ResidualOptions options_;
};

}  // namespace shapeseek
