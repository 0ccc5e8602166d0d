#pragma once

#include <shapeseek/registration/alignment.h>

// Poses from a shape's proportions alone. Boxes, cans, rings and pins have no local shape to match.
namespace shapeseek {

// A surface's bounding box along its principal axes.
struct PrincipalBox {
  PrincipalBox() = default;
  explicit PrincipalBox(const Surfels& surface);

  Eigen::Vector3f mean;
  Eigen::Matrix3f axes;     // In its columns, that of the least variance first. A rotation.
  Eigen::AlignedBox3f box;  // Along the axes, from the mean.
  float facing = 0;         // The mean of the normals along the first axis.
};

// The poses in which a scan, multiplied by `scale`, is about as long and as wide as a side of the
// model's box, and lies against that side.
std::vector<Alignment> boxAlignments(const PrincipalBox& scan, const PrincipalBox& model,
                                     float scale);

// What becomes of a pose under the symmetries of both boxes, mirrorings in pairs included. Most
// objects have a mirror plane and so do plain pieces, so these poses often fit nearly as well.
std::vector<Alignment> flippedPoses(const Alignment& model_from_scan, const PrincipalBox& scan,
                                    const PrincipalBox& model);

}  // namespace shapeseek
