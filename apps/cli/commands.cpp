#include "command.h"

namespace shapeseek::cli {

std::unique_ptr<Command> demoCommand();
std::unique_ptr<Command> classifyCommand();
std::unique_ptr<Command> duplicatesCommand();
std::unique_ptr<Command> evaluateCommand();
std::unique_ptr<Command> detectCommand();
std::unique_ptr<Command> exportCommand();
std::unique_ptr<Command> identifyCommand();
std::unique_ptr<Command> indexCommand();
std::unique_ptr<Command> infoCommand();
std::unique_ptr<Command> inspectCommand();
std::unique_ptr<Command> listCommand();
std::unique_ptr<Command> manualCommand();
std::unique_ptr<Command> matchCommand();
std::unique_ptr<Command> mergeCommand();
std::unique_ptr<Command> removeCommand();
std::unique_ptr<Command> scanCommand();
std::unique_ptr<Command> searchCommand();
std::unique_ptr<Command> serveCommand();
std::unique_ptr<Command> teachCommand();

std::vector<CommandEntry> commands() {
  return {
      {"index", "Create a database of complete models, or add to it", indexCommand},
      {"identify", "Find the stored model that a partial scan shows, and its pose",
       identifyCommand},
      {"inspect", "Identify a part, and measure how it deviates from its model", inspectCommand},
      {"detect", "Find every stored model in a cluttered scene", detectCommand},
      {"teach", "Learn an object from a few views of it on a table", teachCommand},
      {"search", "Find the stored models of the same kind as a shape", searchCommand},
      {"serve", "Answer on a web page, and over HTTP", serveCommand},
      {"classify", "Find a shape's class, given labelled examples", classifyCommand},
      {"duplicates", "Group the stored models that are the same part", duplicatesCommand},
      {"match", "Find which points of two shapes correspond", matchCommand},
      {"evaluate", "Measure how well it does on your labels or true poses", evaluateCommand},
      {"export", "Write a stored model to a file", exportCommand},
      {"info", "Describe databases and 3D files", infoCommand},
      {"list", "List the stored models", listCommand},
      {"remove", "Remove stored models", removeCommand},
      {"merge", "Join databases", mergeCommand},
      {"scan", "Simulate a range scan of a model", scanCommand},
      {"demo", "Make parts, index them, and identify scans of them", demoCommand},
      {"manual", "Print the man page, or the script of shell completion", manualCommand},
  };
}

Syntax declareAll(Command& command, CommonArguments& common) {
  Parser parser;
  command.declare(parser);
  parser.flag("--json", common.json, "Print one JSON object a line, and nothing else");
  parser.option("--threads", "N", common.threads, "Use at most this many threads (default: all)");
  return parser.syntax();
}

}  // namespace shapeseek::cli
