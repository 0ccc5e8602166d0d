#pragma once

#include <shapeseek/expansion/expansion.h>
#include <shapeseek/indexing/model_filter.h>

namespace shapeseek {

/** \brief How a similarity search is asked. */
struct SearchOptions {
  std::size_t top = 10;               ///< The most results to return.
  ModelFilter filter;                 ///< The models that take part.
  std::vector<std::string> wanted;    ///< Stored models of the right kind, by name.
  std::vector<std::string> unwanted;  ///< Stored models of a wrong kind. They are left out.
  /** \brief In place of the method's own; a null pointer for none. See verifierNamed(). */
  std::optional<Verifier::ConstPtr> verifier;
  /** \brief In place of the method's own; a null pointer for none. See expansionNamed(). */
  std::optional<Expansion::ConstPtr> expansion;
  std::optional<Distance> distance;  ///< In place of the method's own.
  std::optional<bool> partial;       ///< Whether the query is incomplete; found out if not given.
};

/** \brief A stored model that is like the query. */
struct SearchResult {
  std::string model;      ///< Its name.
  Metadata metadata;      ///< As stored with it.
  double score = 0;       ///< Higher is more alike; at most 1.
  bool verified = false;  ///< Verification accepted it.
};

/** \brief The answer to "which stored models are of this kind?". */
struct SearchAnswer {
  std::vector<SearchResult> results;  ///< Best first.
};

}  // namespace shapeseek
