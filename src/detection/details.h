#pragma once

#include "detection/region_search.h"

// A part that is symmetric but for a hole, a flat or a handle fits nearly as well in several poses.
namespace shapeseek {

// The sighting in other turns that the scene may bear out. If one clearly shows a detail where the
// sensor saw it, and is otherwise the same pose, it takes the sighting's place.
std::vector<Sighting> turnToDetails(const RegionSearch& search, const SceneView& scene,
                                    const StoredModels& models, Sighting& sighting);

// A few turns of the sighting that move a detail, where the sensor did not see it.
std::vector<Alignment> unseenTurns(const SceneView& scene, const StoredModels& models,
                                   const Sighting& sighting);

// Sets what the scene's colours say of a sighting, and turns it by its model's symmetry to where
// the print matches. Returns that pose instead if the shape tells it from the sighting's own.
std::optional<Sighting> turnToPrint(const RegionSearch& search, const SceneView& scene,
                                    const StoredModels& models, Sighting& sighting);

}  // namespace shapeseek
