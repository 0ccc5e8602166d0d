#include "recognition/search_records.h"

#include <shapeseek/features/feature_record.h>
#include <shapeseek/recognition/searcher.h>

namespace shapeseek {
namespace {

class SearchDerivation : public Derivation {
 public:
  explicit SearchDerivation(Method method)
      : method_(std::move(method)), recipe_(method_.recipe()) {}

  std::string recipe() const override { return recipe_; }

  Records train(const TrainingSet& models) const override {
    Records trained;
    for (std::size_t c = 0; c < method_.channels.size(); ++c) {
      const Channel& channel = method_.channels[c];
      TrainingModels training;
      training.size = models.size;
      training.surface = [&](std::size_t i) {
        return makeSurface(models.geometry(i), method_.surface);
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
    for (std::size_t c = 0; c < method_.channels.size(); ++c) {
      const auto record = trained.find(searchEncoderKind(c));
      checkRecord(record != trained.end());
      encoders.push_back(method_.channels[c].encoding->encoder(record->second));
    }
    return [method = method_, encoders](const Shape& model) {
      const Surface surface = makeSurface(model, method.surface);
      Records records;
      for (std::size_t c = 0; c < encoders.size(); ++c) {
        const Channel& channel = method.channels[c];
        const Features features = channel.describer->describe(surface);
        records[searchSignatureKind(c)] = channel.indexing->pack(encoders[c]->encode(features));
        if (c == 0 && method.keeps_features)
          records.emplace(kSearchFeaturesKind, packFeatures(features));
      }
      return records;
    };
  }

  Records relate(const Collection& models) const override {
    if (!method_.expansion || !method_.expansion->relatesModels())
      return {};
    return {{std::string(kSearchRelationsKind),
             method_.expansion->relate(openGallery(models, method_),
                                       models.sharedRecord(kSearchRelationsKind))}};
  }

 private:
  Method method_;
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
    const auto records = [&](const auto& visit) {
      models.forEachRecord(searchSignatureKind(c), visit);
    };
    gallery.channels.push_back({channel.indexing->open(gallery.size(), records), channel.weight,
                                channel.partial_weight, channel.encoding->isSigned()});
  }
  gallery.features = [&models, method](std::size_t model) {
    if (method.keeps_features)
      return unpackFeatures(models.record(model, kSearchFeaturesKind));
    return method.channels[0].describer->describe(
        makeSurface(models.geometry(model), method.surface));
  };
  return gallery;
}

}  // namespace shapeseek
