#pragma once

#include <shapeseek/geometry/scan.h>
#include <shapeseek/registration/alignment.h>

#include "geometry/signed_surface.h"

namespace shapeseek {

// Where a thin wall is broken off, no point of the scan is far from the model. What shows the loss
// is a narrow face of the scanner's mesh that goes across the wall, with nothing beyond it.
struct Absence {
  // For each surfel of the model, how far it lies beyond such a face, or 0.
  std::vector<float> heights;
  float unscanned = 0;  // The share of the others that is far from the mesh too.
  float fracture = 0;  // The share of the mesh in the faces that have something absent before them.
};

// The surfels are of the solid's outer surface. Those within `tolerance` of the mesh are on it.
// Lengths are the model's. Nothing is absent from a scan without a mesh.
Absence findAbsence(const Scan& scan, const SignedSurface& solid, const Surfels& model,
                    const Alignment& model_from_scan, float tolerance);

}  // namespace shapeseek
