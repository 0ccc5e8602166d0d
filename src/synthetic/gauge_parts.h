#pragma once

#include <shapeseek/common/random.h>
#include <shapeseek/synthetic/hand_scan.h>

#include <string>

// Parts and flaws of known sizes, to measure inspection by. Lengths are in millimetres.
namespace shapeseek::synthetic {

// Moves the points around the dent against `normal`: both sides of a thin wall, as a knock does.
void knock(const Flaw& dent, const Eigen::Vector3f& normal, Points& points);

struct FlawedCloud {
  Shape cloud;  // In the part's frame.
  Flaw flaw;
};

// A fine scan from all around, with white noise, and one dent of this depth or a bump below 0. That
// is where the surface is smooth, and no other is near. Empty if the part has no such place.
std::optional<FlawedCloud> flawedCloud(const Shape& part, float depth, float noise, Random& random);

struct GradedBolt {
  std::string name;  // Such as "M8x30".
  int diameter;      // The ranks of its two sizes in their series.
  int length;
  Shape mesh;
};

// Hexagon bolts from M4 to M20, each in the standard lengths of 2 to 8 diameters.
std::vector<GradedBolt> gradedBolts();

}  // namespace shapeseek::synthetic
