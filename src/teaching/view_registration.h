#pragma once

#include "teaching/object_view.h"

namespace shapeseek {

// For each view, the map from its object's frame to one that all share. None if it does not fit.
using ViewPoses = std::vector<std::optional<Alignment>>;

// Joins as many views as fit together, the surest first. A view fits where it lies on the others,
// and where neither puts a surface into space that the other saw to be empty.
ViewPoses registerViews(const std::vector<ObjectView>& views);

// The same from poses that are known but for a robot's and a calibration's errors.
ViewPoses refineViews(const std::vector<ObjectView>& views, const std::vector<Alignment>& known);

// The distance up to which two views of one surface agree.
float toleranceOf(const std::vector<ObjectView>& views);

}  // namespace shapeseek
