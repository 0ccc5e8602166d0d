#pragma once

#include <shapeseek/indexing/indexer.h>
#include <shapeseek/recognition/recognizer_options.h>

namespace shapeseek {

inline constexpr const char* kIdentifyTask = "identify";
inline constexpr const char* kSearchTask = "search";

// What a database remembers of how it is to be indexed.
struct Settings {
  std::string method = "default";  // For makeMethod(), unless it is kOwnMethod.
  Tasks tasks = Tasks::kBoth;
  bool keeps_training = false;  // Its vocabulary is shared with other databases.

  static Settings read(const Snapshot& view);
  void write(Writer& writer) const;

  // Takes on what the options state.
  void apply(const RecognizerOptions& options);

  // The search method: `given` if there is one. Empty if there is no search, or if only the user
  // can make the method.
  std::optional<Method> resolveMethod(const std::optional<Method>& given) const;

  // Without a method, those of identification alone.
  Derivations derivations(const std::optional<Method>& resolved) const;
};

// Throws UsageError: the search method has stages that only the user can make.
[[noreturn]] void throwMethodIsNeeded();

}  // namespace shapeseek
