#pragma once

#include <shapeseek/geometry/surfel_list.h>

#include "registration/scene_view.h"

namespace shapeseek {

// An object as one view shows it. Its frame has the table for the plane z = 0, the middle of what
// is seen on the z axis, and the camera towards -y. Lengths are working ones.
struct ObjectView {
  // Cuts out what stands on the table. Throws InputError if nothing does.
  explicit ObjectView(const Shape& frame);

  // Whether no surface can lie at a point: the sensor saw through it, or it is under the table.
  bool rulesOut(const Eigen::Vector3f& point, float tolerance) const;

  std::shared_ptr<const SceneView> view;
  Eigen::Vector3d origin;  // Of the view's scene, in the file's coordinates.
  Alignment camera_from_object;
  Surfels dense;              // One for each pixel.
  std::vector<Color> colors;  // Of those, or none.
  SurfelList sample;          // From coarse to fine.
  float noise = 0;
  float pixel = 0;  // Its width at the object.
};

// About `count` of the surfels or fewer, evenly spread, from coarse to fine.
Surfels evenSample(const Surfels& surfels, std::size_t count);

}  // namespace shapeseek
