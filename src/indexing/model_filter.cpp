#include <shapeseek/common/error.h>
#include <shapeseek/indexing/model_filter.h>

#include <strings.h>

#include <algorithm>
#include <cmath>

namespace shapeseek {
namespace {

void checkCriteria(const ModelCriteria& criteria, const std::vector<ModelInfo>& models) {
  if (!(criteria.min_size <= criteria.max_size))
    throw UsageError("the least size is above the greatest");
  std::set<std::string> unknown = criteria.names;
  for (const ModelInfo& model : models)
    unknown.erase(model.name);
  if (!unknown.empty())
    throw UsageError("no stored model is named '" + *unknown.begin() + "'");
  for (const auto& entry : criteria.metadata) {
    if (std::none_of(models.begin(), models.end(), [&](const ModelInfo& model) {
          return findMetadata(model.metadata, entry.first) != model.metadata.end();
        }))
      throw UsageError("no stored model has metadata named '" + entry.first + "'");
  }
}

}  // namespace

ModelFilter makeFilter(const ModelCriteria& criteria, const std::vector<ModelInfo>& models) {
  checkCriteria(criteria, models);
  if (criteria.names.empty() && criteria.metadata.empty() && criteria.min_size <= 0 &&
      std::isinf(criteria.max_size))
    return {};
  return [criteria](const ModelInfo& model) {
    const auto has_a_value = [&](const auto& wanted) {
      const auto entry = findMetadata(model.metadata, wanted.first);
      return entry != model.metadata.end() && wanted.second.count(entry->second) > 0;
    };
    return model.diameter >= criteria.min_size && model.diameter <= criteria.max_size &&
           (criteria.names.empty() || criteria.names.count(model.name) > 0) &&
           std::all_of(criteria.metadata.begin(), criteria.metadata.end(), has_a_value);
  };
}

Metadata::const_iterator findMetadata(const Metadata& metadata, const std::string& key) {
  return std::find_if(metadata.begin(), metadata.end(), [&](const auto& entry) {
    return strcasecmp(entry.first.c_str(), key.c_str()) == 0;
  });
}

}  // namespace shapeseek
