#pragma once

#include "support/solids.h"

#include <shapeseek/indexing/indexer.h>
#include <shapeseek/storage/geometry_codec.h>

#include <atomic>

namespace shapeseek::test {

/** Learns how many models there are. A model's record is that number and the model's length. */
class ToyDerivation : public Derivation {
 public:
  std::string recipe() const override { return name; }

  Records train(const TrainingSet& models) const override {
    ++trainings;
    return {{"toy/count", std::to_string(models.size)}};
  }

  Encode encoder(const Records& trained) const override {
    return [this, count = trained.at("toy/count")](const Shape& model) {
      ++encodings;
      if (lengthOf(model) == unfit_length)
        throw InputError("is unfit");
      return Records{{"toy/record", recordOf(count, model)}};
    };
  }

  Records relate(const Collection& models) const override {
    return {{"toy/related", std::to_string(models.models().size())}};
  }

  static std::int64_t lengthOf(const Shape& model) {
    return std::llround(boundingBox(model).sizes().x());
  }

  static Bytes recordOf(const std::string& count, const Shape& model) {
    return count + '/' + std::to_string(lengthOf(model)) + std::string(200, '.');
  }

  std::string name = "toy/1";
  std::int64_t unfit_length = 0;
  mutable std::atomic<std::size_t> trainings = 0;
  mutable std::atomic<std::size_t> encodings = 0;
};

/** A box that is 100 + `number` long, named by its number unless another name is given. */
inline PackedModel toyModel(std::size_t number, const std::string& name = "") {
  PackedModel model;
  model.info.name = name.empty() ? std::to_string(number) : name;
  model.geometry = packGeometry(boxMesh(static_cast<float>(100 + number), 50, 20));
  return model;
}

inline std::vector<PackedModel> toyModels(std::size_t begin, std::size_t end) {
  std::vector<PackedModel> models;
  for (std::size_t number = begin; number < end; ++number)
    models.push_back(toyModel(number));
  return models;
}

/** Indexes with a ToyDerivation, on the calling thread alone. */
class ToyIndex {
 public:
  std::vector<Rejection> update(Writer& writer, const IndexerOptions& options = {}) const {
    std::vector<Rejection> rejections;
    withThreads(1, [&] { rejections = updateIndex(writer, {{"toy", derivation}}, options); });
    return rejections;
  }

  void add(const Database& database, const std::vector<PackedModel>& models) const {
    Writer writer(database, 30);
    writer.add(models);
    update(writer);
  }

  std::shared_ptr<ToyDerivation> derivation = std::make_shared<ToyDerivation>();
};

/** Whether every model that is ready has the record of its geometry and the training in force. */
inline bool hasRightRecords(const Snapshot& snapshot) {
  const Bytes count = snapshot.sharedRecord("toy/count");
  std::size_t right = 0;
  snapshot.forEachRecord("toy/record", [&](std::size_t model, std::string_view record) {
    right += record == ToyDerivation::recordOf(count, snapshot.geometry(model)) ? 1 : 0;
  });
  return right == snapshot.models().size();
}

/** The length of each model, by its name. */
inline std::map<std::string, std::int64_t> lengthsOf(const Snapshot& snapshot,
                                                     const std::vector<ModelInfo>& models) {
  std::map<std::string, std::int64_t> lengths;
  for (const ModelInfo& model : models)
    lengths[model.name] =
        ToyDerivation::lengthOf(unpackGeometry(snapshot.packedGeometry(model.id)));
  return lengths;
}

}  // namespace shapeseek::test
