#include "arguments.h"

#include <shapeseek/report/duplicates.h>

namespace shapeseek::cli {
namespace {

class DuplicatesCommand : public Command {
 public:
  void declare(Parser& parser) override {
    parser.example("shapeseek duplicates parts.db --where supplier=acme");
    database_.declare(parser);
    filter_.declare(parser);
    parser.option("--tolerance", "SHARE", options_.congruence.tolerance,
                  "How far two surfaces may lie apart, as a share of the root of their area");
  }

  void run(Console& console) override {
    const Cascades::ConstPtr cascades = database_.open(console);
    options_.filter = filter_.filter(*cascades->collection());
    options_.progress = console.progress();
    const std::vector<DuplicateGroup> groups = DuplicateFinder(cascades->searcher()).find(options_);
    if (!console.json())
      return console.print(duplicatesText(groups));
    for (const DuplicateGroup& group : groups)
      console.print(duplicatesJson(group).line());
  }

 private:
  DatabaseArgument database_;
  FilterArguments filter_;
  DuplicateOptions options_;
};

}  // namespace

std::unique_ptr<Command> duplicatesCommand() { return std::make_unique<DuplicatesCommand>(); }

}  // namespace shapeseek::cli
