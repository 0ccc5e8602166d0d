#pragma once

#include "detection/region_search.h"

namespace shapeseek {

// All that a view may show, judged alone, with each place of a model once.
std::vector<Sighting> searchView(const Identifier::Stages& stages, const SceneView& view,
                                 const std::vector<bool>& admitted, const SceneNetworks& networks,
                                 const Deadline& deadline);

}  // namespace shapeseek
