#pragma once

#include "console.h"
#include "parser.h"

#include <shapeseek/common/error.h>

#include <memory>

namespace shapeseek::cli {

// One command of the program. Each has a file of its own, and a line in commands.cpp.
class Command {
 public:
  virtual ~Command() = default;

  // Declares its example and its arguments. Every command has --json and --threads besides.
  virtual void declare(Parser& parser) = 0;

  // Throws UsageError for a wrong call, and any other exception for a failure of the whole.
  virtual void run(Console& console) = 0;
};

struct CommandEntry {
  const char* name;
  const char* summary;
  std::unique_ptr<Command> (*make)();
};

inline constexpr const char* kProgramSummary =
    "Finds the complete 3D model, and its pose, from a partial range scan";

// What every command takes.
struct CommonArguments {
  bool json = false;
  std::size_t threads = 0;
};

// A command's own arguments, and the common ones.
Syntax declareAll(Command& command, CommonArguments& common);

// In the order of --help.
std::vector<CommandEntry> commands();

}  // namespace shapeseek::cli
