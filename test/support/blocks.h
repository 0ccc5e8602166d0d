#pragma once

#include "support/solids.h"

#include <shapeseek/geometry/virtual_scanner.h>
#include <shapeseek/identification/identification.h>

namespace shapeseek::test {

/** One of some solids of three boxes, 10 to 20 cm across. They have no symmetry, are quick to index
 * and easy to tell apart. The fixture databases hold them, so they must never change. */
inline Shape block(std::size_t number) {
  const float length = 0.1F + 0.013F * static_cast<float>(number);
  const float rise = 0.04F + 0.025F * static_cast<float>(number % 3);
  const float reach = 0.06F + 0.03F * static_cast<float>(number % 2);
  Shape mesh;
  addBox(mesh, {0, 0, 0}, {length, 0.04F, 0.02F});
  addBox(mesh, {0.01F, 0.005F, 0.01F}, {0.035F, 0.025F, rise});
  addBox(mesh, {length - 0.03F, 0.02F, 0.004F}, {length - 0.01F, reach, 0.03F});
  return mesh;
}

inline std::string blockName(std::size_t number) { return "block" + std::to_string(number); }

/** A view that shows all three boxes. */
inline VirtualScan viewOf(const Shape& mesh) {
  ScanOptions options;
  options.direction = Eigen::Vector3f(1, 2, 2).normalized();
  options.faults.noise = 0.0002F;
  return scanShape(mesh, options);
}

/** Whether the answer is a match with this model, within 3 degrees and 3 mm of this pose. */
inline bool isMatch(const Identification& answer, const std::string& model, const Pose& truth) {
  if (!answer.match || answer.results.at(0).model != model)
    return false;
  const Pose error = truth.inverse() * answer.results[0].scan_from_model.value();
  return Eigen::AngleAxisd(error.linear()).angle() < 0.05 && error.translation().norm() < 0.003;
}

}  // namespace shapeseek::test
