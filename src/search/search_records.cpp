#include "search/search_records.h"

#include <shapeseek/features/feature_record.h>
#include <shapeseek/search/searcher.h>
#include <shapeseek/shortlist/channel_balance.h>

#include "search/stock_shapes.h"

namespace shapeseek {
namespace {

// New weights mean a new neighbour graph, so they are measured again only when the collection has
// grown or shrunk by a third, and not at all once it is large.
bool isBalanceCurrent(std::string_view balance, std::size_t models) {
  constexpr std::size_t kModelsOfSettledWords = 1000;
  if (balance.empty())
    return false;
  const std::size_t then = ByteReader(balance).read<std::uint64_t>();
  const auto [fewer, more] = std::minmax(then, models);
  return fewer >= kModelsOfSettledWords || 3 * more <= 4 * fewer;
}

Bytes measureBalance(Gallery gallery, const Method& method) {
  for (std::size_t c = 0; c < method.channels.size(); ++c)
    gallery.channels[c].weight = method.channels[c].weight;
  ByteWriter writer;
  writer.write(std::uint64_t{gallery.size()});
  writer.write(balancedWeights(gallery));
  return writer.take();
}

void applyBalance(std::string_view balance, Gallery& gallery) {
  if (balance.empty())
    return;
  ByteReader reader(balance);
  reader.read<std::uint64_t>();
  const auto weights = reader.readVector<float>();
  checkRecord(weights.size() == gallery.channels.size());
  for (std::size_t c = 0; c < weights.size(); ++c)
    gallery.channels[c].weight = weights[c];
}

SignatureIndex::ConstPtr openIndex(const Collection& models, const Channel& channel,
                                   std::size_t number) {
  const auto each_of = [&models](const std::string& kind) {
    return [&models, kind](const auto& visit) { models.forEachRecord(kind, visit); };
  };
  const std::string kind = searchSignatureKind(number);
  return channel.indexing->openLazily(
      {models.models().size(), each_of(kind),
       [&models, kind](std::size_t model) { return models.record(model, kind); },
       each_of(searchSketchKind(number))});
}

class SearchDerivation : public Derivation {
 public:
  explicit SearchDerivation(Method method)
      : method_(std::move(method)),
        channels_(method_.storedChannels()),
        recipe_(method_.recipe()) {}

  std::string recipe() const override { return recipe_; }

  Records train(const TrainingSet& models) const override {
    Records trained;
    for (std::size_t c = 0; c < channels_.size(); ++c) {
      const Channel& channel = channels_[c];
      TrainingModels training;
      training.size = std::max(models.size, method_.fewest_training_models);
      training.surface = [&](std::size_t i) {
        return makeSurface(i < models.size ? models.geometry(i) : stockShape(i), method_.surface);
      };
      training.features = [&](std::size_t i) {
        return channel.describer->describe(training.surface(i));
      };
      training.partial_describer =
          channel.partial_describer ? channel.partial_describer : channel.describer;
      trained[searchEncoderKind(c)] = channel.encoding->train(training);
    }
    return trained;
  }

  Encode encoder(const Records& trained) const override {
    std::vector<Encoder::ConstPtr> encoders;
    for (std::size_t c = 0; c < channels_.size(); ++c) {
      const auto record = trained.find(searchEncoderKind(c));
      checkRecord(record != trained.end());
      encoders.push_back(channels_[c].encoding->encoder(record->second));
    }
    return [method = method_, channels = channels_, encoders](const Shape& model) {
      SharedFeatures described(makeSurface(model, method.surface));
      Records records;
      for (std::size_t c = 0; c < encoders.size(); ++c) {
        const Channel& channel = channels[c];
        const Features& features = described.by(*channel.describer);
        Bytes record = channel.indexing->pack(encoders[c]->encode(features));
        if (Bytes sketch = c < method.channels.size() ? channel.indexing->sketch(record) : Bytes();
            !sketch.empty())
          records[searchSketchKind(c)] = std::move(sketch);
        records[searchSignatureKind(c)] = std::move(record);
        if (c == 0 && method.keeps_features)
          records.emplace(kSearchFeaturesKind, packFeatures(features));
      }
      return records;
    };
  }

  Records relate(const Collection& models) const override {
    const bool relates = method_.expansion && method_.expansion->relatesModels();
    if (!relates && !method_.balances_channels)
      return {};
    Gallery gallery = openGallery(models, method_);
    Records records;
    Bytes relations = models.sharedRecord(kSearchRelationsKind);
    if (method_.balances_channels) {
      Bytes balance = models.sharedRecord(kSearchBalanceKind);
      if (!isBalanceCurrent(balance, gallery.size())) {
        balance = measureBalance(gallery, method_);
        applyBalance(balance, gallery);
        relations.clear();  // Its scores are those of the old weights.
      }
      records.emplace(kSearchBalanceKind, std::move(balance));
    }
    if (relates)
      records.emplace(kSearchRelationsKind, method_.expansion->relate(gallery, relations));
    return records;
  }

 private:
  Method method_;
  std::vector<Channel> channels_;
  std::string recipe_;
};

}  // namespace

Derivation::ConstPtr searchDerivation(Method method) {
  return std::make_shared<SearchDerivation>(std::move(method));
}

Gallery openGallery(const Collection& models, const Method& method) {
  Gallery gallery;
  for (const ModelInfo& model : models.models())
    gallery.ids.push_back(model.id);
  for (std::size_t c = 0; c < method.channels.size(); ++c) {
    const Channel& channel = method.channels[c];
    gallery.channels.push_back({openIndex(models, channel, c), channel.weight,
                                channel.partial_weight, channel.encoding->isSigned()});
  }
  if (method.verifier_channel)
    gallery.for_verifier = openIndex(models, *method.verifier_channel, method.channels.size());
  if (method.balances_channels)
    applyBalance(models.sharedRecord(kSearchBalanceKind), gallery);
  gallery.features = [&models, method](std::size_t model) {
    if (method.keeps_features)
      return unpackFeatures(models.record(model, kSearchFeaturesKind));
    return method.channels[0].describer->describe(
        makeSurface(models.geometry(model), method.surface));
  };
  return gallery;
}

}  // namespace shapeseek
