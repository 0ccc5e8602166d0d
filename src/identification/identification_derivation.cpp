#include <shapeseek/identification/identifier.h>

#include "identification/sketch.h"

namespace shapeseek {
namespace {

class IdentificationDerivation : public Derivation {
 public:
  std::string recipe() const override { return "multiscale/2 shell/1 pair-metric/1 sketch/2"; }

  Records train(const TrainingSet& models) const override {
    return {{std::string(multiscale::kCodebookKind), multiscale::Codebook::learn(models).write()}};
  }

  Encode encoder(const Records& trained) const override {
    const auto record = trained.find(multiscale::kCodebookKind);
    checkRecord(record != trained.end());
    return [codebook = multiscale::Codebook::read(record->second)](const Shape& shape) {
      const Surfels model = multiscale::sampleModel(shape);
      std::vector<multiscale::Level> levels;
      for (const multiscale::Support& support : multiscale::supportsOfModel(model))
        levels.push_back(multiscale::describe(model, support, codebook, 1));
      return multiscale::Sketch::pack(model, levels);
    };
  }
};

}  // namespace

Derivation::ConstPtr identificationDerivation() {
  return std::make_shared<IdentificationDerivation>();
}

}  // namespace shapeseek
