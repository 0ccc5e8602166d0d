#pragma once

#include <filesystem>

namespace shapeseek::io {

struct FormatTraits {
  bool states_unit = false;
  int fidelity = 0;  // Of one part's files in several formats, the highest tells most.
};

inline constexpr int kStepFidelity = 5;  // The highest.

// Of the format that the extension names.
FormatTraits traitsOf(const std::filesystem::path& path);

}  // namespace shapeseek::io
