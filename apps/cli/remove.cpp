#include "arguments.h"

#include <shapeseek/recognition/recognizer.h>
#include <shapeseek/report/json.h>
#include <shapeseek/report/text_table.h>

namespace shapeseek::cli {
namespace {

class RemoveCommand : public Command {
 public:
  void declare(Parser& parser) override {
    parser.example("shapeseek remove parts.db gears/spur_20 gears/spur_24");
    database_.declare(parser);
    parser.positional("NAME", names_, "The stored models");
  }

  void run(Console& console) override {
    Console::stopAtNextProgress();
    RecognizerOptions options;
    options.progress = console.progress();
    Recognizer recognizer(database_.path, options);
    std::set<std::string> stored;
    for (ModelInfo& model : recognizer.models())
      stored.insert(std::move(model.name));
    std::vector<std::string> known;
    std::copy_if(names_.begin(), names_.end(), std::back_inserter(known),
                 [&](const std::string& name) { return stored.count(name) > 0; });
    if (!known.empty())
      recognizer.removeModels(known);

    for (const std::string& name : names_) {
      if (stored.count(name) == 0)
        console.fail(name, kNoSuchModel);
      else if (console.json())
        console.print(Json::object().add("query", name).add("status", "removed").line());
      else
        console.print(printable("removed " + name) + '\n');
    }
  }

 private:
  DatabaseArgument database_;
  std::vector<std::string> names_;
};

}  // namespace

std::unique_ptr<Command> removeCommand() { return std::make_unique<RemoveCommand>(); }

}  // namespace shapeseek::cli
