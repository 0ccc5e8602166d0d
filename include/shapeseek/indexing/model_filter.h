#pragma once

#include <shapeseek/storage/collection.h>

#include <limits>
#include <set>

namespace shapeseek {

/** \brief Says whether a stored model may be an answer. An empty filter admits all. */
using ModelFilter = std::function<bool(const ModelInfo&)>;

/** \brief Which stored models may be an answer. A model must pass every test. */
struct ModelCriteria {
  std::set<std::string> names;  ///< One of these names; any, if there are none.
  /** \brief For each key, one of its values. The letter case of keys does not count. */
  std::map<std::string, std::set<std::string>> metadata;
  double min_size = 0;                                        ///< Of ModelInfo::diameter.
  double max_size = std::numeric_limits<double>::infinity();  ///< Of ModelInfo::diameter.
};

/** \brief The filter for IdentifyOptions and SearchOptions; an empty one if there are no criteria.
 * \throws UsageError for a name or a key that none of `models` has, which is likely a slip. */
ModelFilter makeFilter(const ModelCriteria& criteria, const std::vector<ModelInfo>& models);

/** \brief The entry whose key is `key` in any letter case, or `metadata.end()`. */
Metadata::const_iterator findMetadata(const Metadata& metadata, const std::string& key);

}  // namespace shapeseek
