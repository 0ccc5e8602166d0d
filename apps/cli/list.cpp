#include "arguments.h"

#include <shapeseek/report/answers.h>
#include <shapeseek/report/text_table.h>
#include <shapeseek/storage/database.h>

#include <format>

namespace shapeseek::cli {
namespace {

class ListCommand : public Command {
 public:
  void declare(Parser& parser) override {
    parser.example("shapeseek list parts.db --where supplier=acme");
    database_.declare(parser);
    filter_.declare(parser);
  }

  void run(Console& console) override {
    const Snapshot::ConstPtr models = Database(database_.path).snapshot();
    const ModelFilter filter = filter_.filter(*models);
    TextTable table({"model", "points", "triangles", "diameter", "unit", "metadata"});
    for (const ModelInfo* model : models->byName()) {
      if (filter && !filter(*model))
        continue;
      if (console.json()) {
        console.print(modelJson(*model).line());
      } else {
        table.addRow({model->name, std::to_string(model->points), std::to_string(model->triangles),
                      std::format("{:.4g}{}", model->diameter, model->unit ? " m" : ""),
                      unitText(model->unit), metadataText(model->metadata)});
      }
    }
    console.print(table.text());
  }

 private:
  DatabaseArgument database_;
  FilterArguments filter_;
};

}  // namespace

std::unique_ptr<Command> listCommand() { return std::make_unique<ListCommand>(); }

}  // namespace shapeseek::cli
