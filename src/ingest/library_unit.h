#pragma once

#include <shapeseek/storage/snapshot.h>

namespace shapeseek {

// What the stored models say of a new file that states no unit, and is given none.
class LibraryUnit {
 public:
  explicit LibraryUnit(const Snapshot& view);

  // The unit that they all were given, or none for metres. Throws InputError if metres would be a
  // guess.
  std::optional<double> ofNewFile() const;

 private:
  std::optional<double> shared_;
  bool has_other_units_ = false;  // Than metres.
};

}  // namespace shapeseek
