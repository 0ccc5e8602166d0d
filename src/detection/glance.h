#pragma once

#include "detection/scene_region.h"
#include "registration/model_view.h"

// A quick look at the scene around a rough pose, from a few surfels of the model and without
// rendering it. What the model hides from itself counts as hidden.
namespace shapeseek {

// From 0 to 1: how far the image bears the pose out, to within `tolerance`.
float glanceAt(const RangeImage& image, const Hypothesis& hypothesis, std::size_t surfels,
               float tolerance);

// The pose after a few steps of ICP along the rays. Its score becomes the glance there, weighed by
// how well the region fits.
Hypothesis settled(const SceneView& scene, const RegionScan& scan, Hypothesis hypothesis);

// A plain region lets a model slide or turn along it, and lie the other way round. This is the pose
// of those that looks best, settled, if it looks better than the given one.
std::optional<Hypothesis> slid(const SceneView& scene, const RegionScan& scan,
                               const Hypothesis& hypothesis);

}  // namespace shapeseek
