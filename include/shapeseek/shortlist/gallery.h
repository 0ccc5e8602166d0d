#pragma once

#include <shapeseek/shortlist/signature_index.h>

namespace shapeseek {

/** \brief A described and encoded shape. */
struct Query {
  std::vector<Signature> signatures;  ///< One for each channel; empty where it does not count.
  Comparison comparison;              ///< How they are compared.
  Features features;                  ///< Of the first channel, if it came from a shape.
  std::optional<std::size_t> model;   ///< Its position, if it is a stored model.
  Signature for_verifier = {};        ///< Of Method::verifier_channel, if the query is partial.
};

/** \brief The stored models as verification and expansion see them. Threads may share it. */
struct Gallery {
  /** \brief One kind of signature. */
  struct Channel {
    SignatureIndex::ConstPtr index;  ///< Of all models.
    float weight = 1;                ///< Its share in a complete query's score.
    float partial_weight = 1;        ///< Its share in a partial query's score.
    bool is_signed = false;          ///< Its signatures may hold negative numbers.
  };

  std::vector<std::int64_t> ids;  ///< Of each model. Unlike positions, they outlast changes.
  std::vector<Channel> channels;  ///< At least one.
  std::function<Features(std::size_t model)> features;  ///< Of the first channel. Thread-safe.
  SignatureIndex::ConstPtr for_verifier = nullptr;      ///< Of Method::verifier_channel.

  /** \brief The number of models. */
  std::size_t size() const { return ids.size(); }

  /** \brief The weighted mean of the channels' scores. */
  Scores scores(const Query& query) const;

  /** \brief A stored model as a query. */
  Query query(std::size_t model) const;

  /** \brief The local features of a query, also where it is a stored model. */
  Features featuresOf(const Query& query) const;
};

/** \brief A gallery of one channel in memory, to use verification and expansion without a database.
 * `features` are one for each signature, or none if no stage asks for them. */
Gallery makeGallery(const std::vector<Signature>& signatures, const Indexing& indexing,
                    std::vector<Features> features = {});

}  // namespace shapeseek
