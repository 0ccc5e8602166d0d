#pragma once

#include <shapeseek/geometry/scan.h>

#include "identification/stored_models.h"

namespace shapeseek {

// If the scan's size suits none of the admitted models: the ratios of two units by which it would
// suit one, those of common units first.
std::vector<double> suitingUnitRatios(const Scan& scan, const StoredModels& models,
                                      const ModelFilter& filter);

}  // namespace shapeseek
