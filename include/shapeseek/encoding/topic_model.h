#pragma once

#include <shapeseek/encoding/bag_of_words.h>

namespace shapeseek {

/** \brief The parameters of latent Dirichlet allocation. */
struct TopicOptions {
  std::size_t topics = 100;  ///< K.
  float alpha = 0.5F;        ///< The prior of a shape's topics. Larger mixes them more.
  float beta = 0.1F;         ///< The prior of a topic's words.
  int sweeps = 150;          ///< Of the Gibbs sampler over all words.
  std::uint64_t seed = 0;    ///< Of the sampler.
};

/** \brief Latent Dirichlet allocation (LDA): Knopp et al.'s section 7.1.1. A shape is a mixture of
 * topics, and a topic a distribution of words. */
class TopicModel {
 public:
  /** \brief A shape's words. */
  using Document = std::vector<std::uint32_t>;

  /** \brief Collapsed Gibbs sampling: word w of shape d takes topic k in proportion to
   * (n_dk + alpha) (n_wk + beta) / (n_k + words * beta).
   * \throws UsageError without a topic, or for a word that is not below `words`. */
  static TopicModel learn(const std::vector<Document>& documents, std::size_t words,
                          const TopicOptions& options = {});

  /** \brief What write() wrote. */
  static TopicModel read(ByteReader& reader);

  /** \brief Appends the model to a record. */
  void write(ByteWriter& writer) const;

  /** \brief The size of the vocabulary. */
  std::size_t words() const { return likelihood_.rows(); }

  /** \brief A row of each topic's share in a document, found by expectation-maximisation. */
  Signature mixture(const Document& document) const;

 private:
  struct Count {
    std::uint32_t word;
    std::uint32_t topic;
    float count;
  };

  TopicModel(std::vector<Count> counts, std::size_t words, const TopicOptions& options);

  std::vector<Count> counts_;
  TopicOptions options_;
  Matrix likelihood_;  // p(word | topic), a row for each word.
};

/** \brief Encodes a shape as the topics of its words. */
class TopicEncoding : public Encoding {
 public:
  /** \brief `words` sizes the vocabulary; its spheres are not used. */
  explicit TopicEncoding(const BagOfWordsOptions& words = {}, const TopicOptions& topics = {})
      : words_(words), topics_(topics) {}

  std::string name() const override;
  Bytes train(const TrainingModels& models) const override;
  Encoder::ConstPtr encoder(std::string_view trained) const override;

 private:
  BagOfWordsEncoding words_;
  TopicOptions topics_;
};

}  // namespace shapeseek
