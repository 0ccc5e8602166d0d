#include "arguments.h"

#include <shapeseek/report/json.h>
#include <shapeseek/report/text_table.h>
#include <shapeseek/storage/database.h>

namespace shapeseek::cli {
namespace {

class ExportCommand : public Command {
 public:
  void declare(Parser& parser) override {
    parser.example("shapeseek export parts.db gears/spur_20 -o gear.stl");
    database_.declare(parser);
    parser.positional("NAME", name_, "The stored model");
    output_.declare(parser, "NAME.ply");
    parser.option("--pose", "NUMBERS", "Place it as identify found: 12 or 16 numbers, row by row",
                  [this](const std::string& text) { pose_ = parsePose(text); });
    parser.option("--scale", "S", scale_, "Multiply its coordinates first");
  }

  void run(Console& console) override {
    if (scale_ <= 0)
      throw UsageError("--scale must be above 0");
    const Snapshot::ConstPtr models = Database(database_.path).snapshot();
    output_.spareFilesOf(*models);
    if (models->find(name_) == nullptr)
      return console.fail(name_, kNoSuchModel);
    const std::string path = output_.write(transformed(models->shapeOf(name_), pose_, scale_),
                                           std::filesystem::path(name_).filename() += ".ply");
    console.print(console.json() ? Json::object().add("query", name_).add("output", path).line()
                                 : printable("wrote " + path) + '\n');
  }

 private:
  DatabaseArgument database_;
  std::string name_;
  OutputArgument output_;
  Pose pose_ = Pose::Identity();
  double scale_ = 1;
};

}  // namespace

std::unique_ptr<Command> exportCommand() { return std::make_unique<ExportCommand>(); }

}  // namespace shapeseek::cli
