#pragma once

#include "decision/sighting.h"

namespace shapeseek {

// How many pixels a model fills when it is measured. More show finer detail, in more time.
inline constexpr float kMeasuredPixels = 700;

// Compares what would be seen of a posed model with what was measured. It changes no pose, and
// decides nothing. There is no sighting if next to nothing confirms the model.
std::optional<Sighting> measureInScene(const SceneView& scene, const Hypothesis& hypothesis,
                                       const DenseModel& model, float pixels = kMeasuredPixels);

}  // namespace shapeseek
