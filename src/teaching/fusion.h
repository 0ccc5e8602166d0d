#pragma once

#include "teaching/view_registration.h"

namespace shapeseek {

// One even cloud with normals, in the poses' frame. Each point is the mean of what the views
// measured around it. It has colours if all of the views have.
Shape fuseViews(const std::vector<ObjectView>& views, const ViewPoses& poses);

// The sides from which a cloud with outward normals shows its inside. See TaughtModel.
std::vector<std::string> missingSides(const Shape& cloud);

}  // namespace shapeseek
