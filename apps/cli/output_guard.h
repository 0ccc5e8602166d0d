#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

// No output replaces an argument of its command, or a file that it would not have written. With its
// value forgotten, an option takes the next argument for its output.
namespace shapeseek::cli {

// What an option writes.
struct OutputKind {
  std::string description;                               // Such as "an HTML page".
  std::function<bool(const std::filesystem::path&)> is;  // Asked of a file that exists.
  // For an option that names a folder: whether it may write a file of this name there.
  std::function<bool(const std::string&)> writes_in_folder = {};
};

// A text file whose first bytes hold the marker.
OutputKind textOutput(std::string description, std::string marker);

// A file that writeShape() writes.
OutputKind shapeOutput();

// The folder of writeAligned(), for the scans at these paths. They are looked at after the parse.
OutputKind alignedOutput(const std::vector<std::string>& scans);

// The same of writeDeviation(), whose files' names have this ending.
inline constexpr const char* kDeviationsEnding = ".deviation.ply";
OutputKind deviationsOutput(const std::vector<std::string>& scans);

struct Output {
  std::string option;
  OutputKind kind;
  const std::optional<std::string>* path;
};

// Throws UsageError. `arguments` are the values of all other arguments, whatever they mean.
void guardOutputs(const std::vector<Output>& outputs, const std::vector<std::string>& arguments);

}  // namespace shapeseek::cli
