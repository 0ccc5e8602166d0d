#pragma once

#include <shapeseek/common/random.h>

// The order in which a function's arguments are evaluated depends on the compiler, so throughout
// the trainer each random draw has a statement of its own, or stands in braces.
namespace shapeseek::train {

// How closely a mesh follows its object.
struct Finish {
  int segments = 48;        // Facets to a full circle.
  bool has_details = true;  // Bevels, rims and seams, which a rough drawing leaves out.
  bool is_drilled = false;  // One more hole, if it is a machined part.
};

// A mesh of any size: a machined part, a box, can or bottle, a pipe, a plate, a frame or a grown
// thing. One seed gives the same object in every finish.
Shape makeObject(std::uint64_t seed, const Finish& finish);

// Whether that object is of a kind that grows, and is not made to a drawing.
bool isGrown(std::uint64_t seed);

// Whether it is a box or a can.
bool isPackage(std::uint64_t seed);

}  // namespace shapeseek::train
