#pragma once

#include <shapeseek/expansion/expansion.h>

namespace shapeseek {

/** \brief One way from a surface to a score: features, a signature of them, and its index. */
struct Channel {
  Describer::ConstPtr describer;                    ///< Of models and queries.
  Encoding::ConstPtr encoding;                      ///< Of that describer's features.
  Indexing::ConstPtr indexing;                      ///< Of that encoding's signatures.
  float weight = 1;                                 ///< Its share in a complete query's score.
  float partial_weight = 1;                         ///< Its share in a partial query's score.
  Describer::ConstPtr partial_describer = nullptr;  ///< For partial queries, if they need another.
};

/** \brief A configuration of the similarity cascade: describe, encode, shortlist, verify, expand.
 *
 * Take one from makeMethod() and swap a stage, or build your own. A database records `name` and
 * recipe(), and must be given a method with stages of your own each time that it is opened.
 */
struct Method {
  std::string name = "custom";    ///< What makeMethod() takes to make it again, if it can.
  SurfaceOptions surface;         ///< How shapes are sampled for the describers.
  std::vector<Channel> channels;  ///< Their scores are averaged by weight.
  Verifier::ConstPtr verifier;    ///< May be null.
  Expansion::ConstPtr expansion;  ///< May be null.
  /** \brief Signatures that take no part in the shortlist: the verifier compares those of a partial
   * query and its first results. Its weights do not count. */
  std::optional<Channel> verifier_channel;
  /** \brief Store the first channel's features, which verification by layout needs. Otherwise it
   * describes the stored geometry again. */
  bool keeps_features = false;
  /** \brief Fit the channels' weights for complete queries to the collection: balancedWeights(). */
  bool balances_channels = false;
  /** \brief Generic shapes fill up a training set that is smaller than this. Signatures say how a
   * shape differs from the training models, so a handful of those would distort every score. */
  std::size_t fewest_training_models = 0;

  /** \brief `channels`, then the verifier's if there is one. */
  std::vector<Channel> storedChannels() const;

  /** \brief The stages that stored records depend on, by name and version.
   * \throws UsageError, with the reason, if the stages make no sense together. */
  std::string recipe() const;
};

/** \brief The method "default", "li-godil" or "knopp". The papers' methods take settings after
 * their name, as in "li-godil spheres=1 words=500": see paperMethod().
 * \throws UsageError for any other name. */
Method makeMethod(std::string_view name = "default");

}  // namespace shapeseek
