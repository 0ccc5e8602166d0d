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
    parser.positional("NAME", names_, "The stored models", false);
    parser.option("--from", "FOLDER", folders_,
                  "Also all whose files are, or were, in this folder");
  }

  void run(Console& console) override {
    if (names_.empty() && folders_.empty())
      throw UsageError("name the models to remove, or give --from");
    Console::stopAtNextProgress();
    RecognizerOptions options;
    options.progress = console.progress();
    Recognizer recognizer(database_.path, options);
    std::set<std::string> stored;
    const std::vector<ModelInfo> models = recognizer.models();
    for (const ModelInfo& model : models)
      stored.insert(model.name);
    for (const std::string& folder : folders_)
      addModelsFrom(folder, models, console);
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
  void addModelsFrom(const std::string& folder, const std::vector<ModelInfo>& models,
                     Console& console) {
    if (folder.empty())
      throw UsageError("--from takes a folder");
    // A path is stored with the links resolved up to the folder that was indexed, and no further.
    const std::filesystem::path given = std::filesystem::absolute(folder).lexically_normal() / "";
    const std::filesystem::path resolved = std::filesystem::weakly_canonical(given) / "";
    const std::size_t before = names_.size();
    for (const ModelInfo& model : models) {
      if (model.source_path.starts_with(given.native()) ||
          model.source_path.starts_with(resolved.native()))
        names_.push_back(model.name);
    }
    if (names_.size() == before)
      console.fail(folder,
                   "no stored model came from this folder; `list --json` shows their files");
  }

  DatabaseArgument database_;
  std::vector<std::string> names_;
  std::vector<std::string> folders_;
};

}  // namespace

std::unique_ptr<Command> removeCommand() { return std::make_unique<RemoveCommand>(); }

}  // namespace shapeseek::cli
