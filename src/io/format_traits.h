#pragma once

#include <filesystem>

#include "io/text.h"

namespace shapeseek::io {

struct FormatTraits {
  bool states_unit = false;
  int fidelity = 0;  // Of one part's files in several formats, the highest tells most.
  Packing packing = Packing::kPlain;
};

inline constexpr int kStepFidelity = 5;  // The highest.

// Of the format that the extension names.
FormatTraits traitsOf(const std::filesystem::path& path);

}  // namespace shapeseek::io
