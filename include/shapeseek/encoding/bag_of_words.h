#pragma once

#include <shapeseek/encoding/encoder.h>
#include <shapeseek/encoding/vocabulary.h>

namespace shapeseek {

/** \brief Counts each feature's nearest word: Li and Godil's sections 4.1 and 4.2.
 *
 * With one sphere the signature is the row of word frequencies. With M it is their concentric
 * Bag-of-Words (equation 2): M spheres of radii R / M, 2 R / M, ... R around the features' mean
 * part the shape, and row m counts the features of shell m, from the inside. All rows together sum
 * to 1.
 */
class BagOfWords : public Encoder {
 public:
  /** \throws UsageError without a sphere. */
  explicit BagOfWords(Vocabulary vocabulary, std::size_t spheres = 1);

  Signature encode(const Features& features) const override;

 private:
  Vocabulary vocabulary_;
  std::size_t spheres_;
};

/** \brief How a BagOfWords is learned. */
struct BagOfWordsOptions {
  std::size_t words = 1500;  ///< N, the size of the vocabulary.
  /** \brief If positive, the vocabulary is instead this share of all features, as in Knopp et al.
   * `words` is then its limit, which keeps indexing linear in the number of models. */
  float share = 0;
  std::size_t spheres = 1;  ///< M.
};

/** \brief Learns a BagOfWords by k-means on the models' descriptors. */
class BagOfWordsEncoding : public Encoding {
 public:
  /** \throws UsageError without a word or a sphere. */
  explicit BagOfWordsEncoding(const BagOfWordsOptions& options = {});

  std::string name() const override;
  Bytes train(const TrainingModels& models) const override;
  Encoder::ConstPtr encoder(std::string_view trained) const override;

  /** \brief The features of as many models as train() learns from. */
  std::vector<Features> sample(const TrainingModels& models) const;

  /** \brief The vocabulary that train() learns from them. */
  Vocabulary learn(const std::vector<Features>& sample) const;

 private:
  BagOfWordsOptions options_;
};

}  // namespace shapeseek
