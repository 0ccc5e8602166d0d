#include <shapeseek/common/error.h>
#include <shapeseek/expansion/average_expansion.h>
#include <shapeseek/search/searcher.h>
#include <format>

#include <algorithm>

#include "search/search_records.h"

namespace shapeseek {
namespace {

// A closed surface's normals cancel. A cloud that lacks a side has a mean normal beyond chance. A
// mesh's outer surface has both sides of every sheet, so a mesh counts as complete.
bool looksPartial(const Surface& surface) {
  constexpr float kClosedMeanNormal = 0.05F;
  if (surface.viewpoint || surface.shape->isMesh())
    return surface.viewpoint.has_value();
  Eigen::Vector3f sum = Eigen::Vector3f::Zero();
  for (const Eigen::Vector3f& normal : surface.normals)
    sum += normal;
  const auto count = static_cast<float>(surface.normals.size());
  return sum.norm() > std::max(kClosedMeanNormal * count, 2 * std::sqrt(count));
}

}  // namespace

Searcher::Searcher(Collection::ConstPtr models, Method method)
    : models_(std::move(models)),
      method_(std::move(method)),
      gallery_(openGallery(*models_, method_)) {
  if (gallery_.size() == 0)
    return;
  for (const Channel& channel : method_.storedChannels()) {
    encoders_.push_back(
        channel.encoding->encoder(models_->sharedRecord(searchEncoderKind(encoders_.size()))));
  }
  if (method_.expansion && method_.expansion->relatesModels()) {
    method_.expansion =
        method_.expansion->withRelations(gallery_, models_->sharedRecord(kSearchRelationsKind));
  }
}

Query Searcher::describe(const Shape& shape, std::optional<bool> partial) const {
  return describe(shape, partial, true);
}

Query Searcher::describe(const Shape& shape, std::optional<bool> partial,
                         bool wants_features) const {
  SharedFeatures described(makeSurface(shape, method_.surface));
  const bool is_partial = partial ? *partial : looksPartial(described.surface());
  const auto features_for = [&](const Channel& channel) -> const Features& {
    return described.by(is_partial && channel.partial_describer ? *channel.partial_describer
                                                                : *channel.describer);
  };
  Query query;
  query.comparison.partial = is_partial;
  query.signatures.resize(method_.channels.size());
  if (encoders_.empty())
    return query;
  for (std::size_t c = 0; c < method_.channels.size(); ++c) {
    const Channel& channel = method_.channels[c];
    if ((is_partial ? channel.partial_weight : channel.weight) != 0)
      query.signatures[c] = encoders_[c]->encode(features_for(channel));
  }
  if (is_partial && method_.verifier_channel)
    query.for_verifier = encoders_.back()->encode(features_for(*method_.verifier_channel));
  if (wants_features)
    query.features = features_for(method_.channels[0]);
  return query;
}

Searcher::Outcome Searcher::rank(const Query& query, const SearchOptions& options) const {
  const Verifier::ConstPtr verifier = options.verifier.value_or(method_.verifier);
  Expansion::ConstPtr expansion = options.expansion.value_or(method_.expansion);
  if (!expansion && !(options.wanted.empty() && options.unwanted.empty()))
    expansion = std::make_shared<AverageExpansion>(AverageExpansionOptions{true});

  const Scores shortlist = admitted(gallery_.scores(query), query, options);
  const Verdict verdict =
      withFeedback(verifier ? verifier->verify(query, shortlist, gallery_) : Verdict(), options);
  const Scores scores = expansion ? expansion->expand(query, shortlist, verdict, gallery_)
                                  : verdict.reordered(shortlist);
  return {admitted(scores, query, options), verdict};
}

SearchAnswer Searcher::search(const Shape& shape, const SearchOptions& options) const {
  const Verifier::ConstPtr verifier = options.verifier.value_or(method_.verifier);
  const bool wants_features =
      (verifier && verifier->readsFeatures()) || options.expansion.value_or(nullptr);
  return search(describe(shape, options.partial, wants_features), options);
}

SearchAnswer Searcher::search(const std::string& model, const SearchOptions& options) const {
  return search(gallery_.query(position(model)), options);
}

SearchAnswer Searcher::search(Query query, const SearchOptions& options) const {
  query.comparison.partial = options.partial.value_or(query.comparison.partial);
  if (options.distance)
    query.comparison.distance = options.distance;
  const Outcome outcome = rank(query, options);
  const Ranking& accepted = outcome.verdict.accepted;
  SearchAnswer answer;
  for (const std::size_t model : bestModels(outcome.scores, options.top)) {
    const ModelInfo& info = models_->models()[model];
    const bool verified = std::find(accepted.begin(), accepted.end(), model) != accepted.end();
    answer.results.push_back({info.name, info.metadata, outcome.scores[model], verified});
  }
  return answer;
}

std::size_t Searcher::position(const std::string& model) const {
  const std::vector<ModelInfo>& infos = models_->models();
  const auto found = std::find_if(infos.begin(), infos.end(),
                                  [&](const ModelInfo& info) { return info.name == model; });
  if (found == infos.end())
    throw UsageError(std::format("the database has no model named '{}'", model));
  return found - infos.begin();
}

Scores Searcher::admitted(Scores scores, const Query& query, const SearchOptions& options) const {
  for (std::size_t model = 0; options.filter && model < scores.size(); ++model) {
    if (!options.filter(models_->models()[model]))
      scores[model] = kExcluded;
  }
  for (const std::string& name : options.unwanted)
    scores[position(name)] = kExcluded;
  if (query.model)
    scores.at(*query.model) = kExcluded;
  return scores;
}

Verdict Searcher::withFeedback(Verdict verdict, const SearchOptions& options) const {
  for (const std::string& name : options.wanted) {
    const std::size_t model = position(name);
    for (Ranking* list : {&verdict.accepted, &verdict.rejected})
      list->erase(std::remove(list->begin(), list->end(), model), list->end());
    verdict.accepted.insert(verdict.accepted.begin(), model);
  }
  for (const std::string& name : options.unwanted)
    verdict.rejected.push_back(position(name));
  return verdict;
}

}  // namespace shapeseek
