#pragma once

#include "captures.h"

// Parts on a workshop's bench: often damaged, and scanned by hand.
namespace shapeseek::train {

// The item's mesh, at a hand-held scanner's precision. Its model must be exact.
Capture captureByHand(const Item& item, bool is_damaged, Random& random);

// The item's object, with a piece broken off.
Shape brokenObject(const Item& item, Random& random);

}  // namespace shapeseek::train
