#include <shapeseek/common/error.h>
#include <shapeseek/shortlist/gallery.h>

#include <numeric>

namespace shapeseek {

Scores Gallery::scores(const Query& query) const {
  Scores fused(size());
  float total = 0;
  for (std::size_t c = 0; c < channels.size(); ++c) {
    const float weight = query.comparison.partial ? channels[c].partial_weight : channels[c].weight;
    if (weight == 0 || query.signatures.at(c).empty())
      continue;
    const Scores own = channels[c].index->scores(query.signatures[c], query.comparison);
    for (std::size_t model = 0; model < fused.size(); ++model)
      fused[model] += weight * own[model];
    total += weight;
  }
  for (float& score : fused)
    score = total > 0 ? score / total : 0;
  return fused;
}

Query Gallery::query(std::size_t model) const {
  Query stored;
  for (const Channel& channel : channels)
    stored.signatures.push_back(channel.index->signature(model));
  stored.model = model;
  return stored;
}

Features Gallery::featuresOf(const Query& query) const {
  return query.model && query.features.positions.empty() ? features(*query.model) : query.features;
}

Gallery makeGallery(const std::vector<Signature>& signatures, const Indexing& indexing,
                    std::vector<Features> features) {
  Gallery gallery;
  gallery.ids.resize(signatures.size());
  std::iota(gallery.ids.begin(), gallery.ids.end(), 0);
  const auto records = [&](const auto& visit) {
    for (std::size_t model = 0; model < signatures.size(); ++model)
      visit(model, indexing.pack(signatures[model]));
  };
  gallery.channels = {{indexing.open(signatures.size(), records), 1, 1, indexing.takesSigned()}};
  gallery.features = [kept = std::move(features)](std::size_t model) {
    if (model >= kept.size())
      throw UsageError("this stage needs local features, and the gallery was made without them");
    return kept[model];
  };
  return gallery;
}

}  // namespace shapeseek
