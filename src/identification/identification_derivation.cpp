#include <shapeseek/identification/identifier.h>

#include "identification/sketch.h"

namespace shapeseek {
namespace {

class IdentificationDerivation : public Derivation {
 public:
  std::string recipe() const override { return "ladder/1 shell/1 pair-metric/1 sketch/2"; }

  Records train(const TrainingSet& models) const override {
    return {{std::string(ladder::kCodebookKind), ladder::Codebook::learn(models).write()}};
  }

  Encode encoder(const Records& trained) const override {
    const auto record = trained.find(ladder::kCodebookKind);
    checkRecord(record != trained.end());
    return [codebook = ladder::Codebook::read(record->second)](const Shape& shape) {
      const ladder::Sample model = ladder::sampleModel(shape);
      std::vector<ladder::Level> levels;
      for (const ladder::Rung& rung : ladder::rungsOfModel(model.surfels))
        levels.push_back(ladder::describe(model.surfels, rung, codebook, 1));
      return ladder::Sketch::pack(model, levels);
    };
  }
};

}  // namespace

Derivation::ConstPtr identificationDerivation() {
  return std::make_shared<IdentificationDerivation>();
}

}  // namespace shapeseek
