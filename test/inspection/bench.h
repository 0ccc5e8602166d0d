#pragma once

#include "support/library.h"

#include <shapeseek/synthetic/hand_scan.h>

namespace shapeseek::test {

/** A generated part, finely meshed, in millimetres. */
inline NewModel inMillimetres(std::size_t number) {
  const Part part = makePart(number, {.segments = 96});
  NewModel model{part.name, transformed(part.mesh, Pose::Identity(), 1000)};
  model.shape.unit = 1e-3;
  return model;
}

/** The first twelve of them. */
inline const Library& workshop() {
  static const Library library([] {
    std::vector<NewModel> models(12);
    for (std::size_t i = 0; i < models.size(); ++i)
      models[i] = inMillimetres(i);
    return models;
  }());
  return library;
}

/** Where the scans of these tests lie. */
inline Pose benchPose() { return Random(7).pose(200); }

inline Shape scanOnBench(const Shape& part, const HandScanOptions& options = {}) {
  return transformed(scanByHand(part, options), benchPose());
}

/** All beyond this share of the part's extent along x is gone. */
inline HandScanOptions brokenAt(const Shape& part, float share) {
  const Eigen::AlignedBox3f box = boundingBox(part).cast<float>();
  HandScanOptions options;
  options.flaws = {
      {Flaw::Kind::kBreak, box.min() + share * box.sizes(), 0, 0.5F, Eigen::Vector3f::UnitX()}};
  return options;
}

}  // namespace shapeseek::test
