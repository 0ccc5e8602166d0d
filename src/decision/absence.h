#pragma once

#include <shapeseek/geometry/scan.h>
#include <shapeseek/registration/alignment.h>

namespace shapeseek {

// Where a thin wall is broken off, no point of the scan is far from the model. What shows the loss
// is that the scanner's mesh closes before the model ends.
struct Absence {
  // For each surfel of the model, how far it stands out of the closed mesh, or 0.
  std::vector<float> heights;
  float enclosed = 0;  // The share of them that is far from the mesh, and behind it.
  float open = 0;      // The share that is far from it, past one of its open edges.
};

// The surfels are of the model's outer surface. Those within `tolerance` of the mesh are on it.
// Lengths are the model's. Without a mesh nothing is absent.
Absence findAbsence(const Skin& skin, const Surfels& model, const Alignment& model_from_scan,
                    float tolerance);

}  // namespace shapeseek
