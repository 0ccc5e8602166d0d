#pragma once

#include <shapeseek/indexing/derivation.h>
#include <shapeseek/search/method.h>
#include <shapeseek/search/search.h>

namespace shapeseek {

/** \brief What a database keeps for a method. Its record kinds start with "search/". */
Derivation::ConstPtr searchDerivation(Method method);

/** \brief The similarity cascade, on models that were indexed with searchDerivation(). Threads may
 * share it. */
class Searcher {
 public:
  /** \brief `method` has the recipe that the models' records were made by. */
  Searcher(Collection::ConstPtr models, Method method);

  /** \brief The stored models most like a scan, a piece or a complete shape. */
  SearchAnswer search(const Shape& shape, const SearchOptions& options = {}) const;

  /** \brief The other stored models most like the one of this name. */
  SearchAnswer search(const std::string& model, const SearchOptions& options = {}) const;

  /** \brief The stored models most like a query from describe() or `gallery().query()`. */
  SearchAnswer search(Query query, const SearchOptions& options = {}) const;

  /** \brief The first two stages: describes a shape, and encodes its features. */
  Query describe(const Shape& shape, std::optional<bool> partial = {}) const;

  /** \brief What the last three stages make of a query. */
  struct Outcome {
    Scores scores;    ///< Of all models; kExcluded for those that took no part.
    Verdict verdict;  ///< With the user's wanted and unwanted models.
  };

  /** \brief The last three stages: shortlists, verifies and expands. */
  Outcome rank(const Query& query, const SearchOptions& options = {}) const;

  /** \brief The position of a stored model; throws UsageError if there is none of this name. */
  std::size_t position(const std::string& model) const;

  /** \name The parts */
  ///@{
  const Collection& models() const { return *models_; }
  const Method& method() const { return method_; }
  const Gallery& gallery() const { return gallery_; }
  const Encoder& encoder(std::size_t channel) const { return *encoders_.at(channel); }
  ///@}

 private:
  Query describe(const Shape& shape, std::optional<bool> partial, bool wants_features) const;
  Scores admitted(Scores scores, const Query& query, const SearchOptions& options) const;
  Verdict withFeedback(Verdict verdict, const SearchOptions& options) const;

  Collection::ConstPtr models_;
  Method method_;
  std::vector<Encoder::ConstPtr> encoders_;
  Gallery gallery_;
};

}  // namespace shapeseek
