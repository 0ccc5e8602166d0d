#include "identification/unit_check.h"

#include <shapeseek/common/unit.h>
#include <shapeseek/geometry/cloud_statistics.h>

#include <algorithm>

namespace shapeseek {

std::vector<double> suitingUnitRatios(const Scan& scan, const StoredModels& models,
                                      const ModelFilter& filter) {
  const double diameter = 2 * boundingSphere(scan.surfels.points).radius;
  // Whether the scan could then show a useful part of any model.
  const auto suits = [&](double ratio) {
    return std::ranges::any_of(models.collection().models(), [&](const ModelInfo& model) {
      const double share = ratio * diameter / model.diameter;
      return share > 0.15 && share < 2 && (!filter || filter(model));
    });
  };
  std::vector<double> ratios;
  if (suits(1))
    return ratios;
  for (std::size_t rare = 1; rare < kUnits.size(); ++rare) {
    for (std::size_t common = 0; common < rare; ++common) {
      const double ratio = kUnits[rare].metres / kUnits[common].metres;
      std::ranges::copy_if(std::array{ratio, 1 / ratio}, std::back_inserter(ratios), suits);
    }
  }
  return ratios;
}

}  // namespace shapeseek
