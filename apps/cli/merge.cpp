#include "command.h"

#include <shapeseek/recognition/recognizer.h>
#include <shapeseek/recognition/shards.h>
#include <shapeseek/report/json.h>
#include <shapeseek/report/text_table.h>

#include <format>

namespace shapeseek::cli {
namespace {

// Why a part cannot be opened; empty if it can.
std::string openingFailure(const std::string& part) {
  try {
    Database(part).revision();
    return {};
  } catch (const DatabaseError& error) {
    return error.what();
  }
}

class MergeCommand : public Command {
 public:
  void declare(Parser& parser) override {
    parser.example(
        "shapeseek index shard1.db first_half/ --like sample.db\n"
        "shapeseek index shard2.db second_half/ --like sample.db\n"
        "shapeseek merge parts.db shard1.db shard2.db");
    parser.positional("DB", database_, "The database to add to, which is created if need be");
    parser.positional("PART", parts_, "The databases to copy from");
    parser.flag("--replace", replace_, "Let a model take the name of another shape");
  }

  void run(Console& console) override {
    Console::stopAtNextProgress();
    RecognizerOptions options;
    options.progress = console.progress();
    std::vector<std::string> failures;
    std::transform(parts_.begin(), parts_.end(), std::back_inserter(failures), openingFailure);

    std::vector<MergeReport> reports(parts_.size());
    std::vector<Rejection> rejections;
    if (std::count(failures.begin(), failures.end(), "") > 0) {
      rejections = Recognizer(database_, options).edit([&](Writer& writer) {
        for (std::size_t i = 0; i < parts_.size(); ++i) {
          if (failures[i].empty())
            reports[i] =
                mergeInto(writer, *Database(parts_[i]).snapshot(), replace_, options.progress);
        }
      });
    }
    for (std::size_t i = 0; i < parts_.size(); ++i) {
      if (failures[i].empty())
        report(parts_[i], reports[i], console);
      else
        console.fail(parts_[i], failures[i]);
    }
    for (const Rejection& rejection : rejections)
      console.fail(rejection.model, rejection.cause);
  }

 private:
  static void report(const std::string& part, const MergeReport& merged, Console& console) {
    const std::string counts =
        std::format("{} added, {} unchanged", merged.added, merged.unchanged);
    if (!merged.conflicts.empty()) {
      console.fail(part, std::format("{}, but other shapes have the names of {} models, such as "
                                     "'{}'; give --replace to take them",
                                     counts, merged.conflicts.size(), merged.conflicts[0]));
    } else if (console.json()) {
      Json json = Json::object();
      json.add("query", part).add("added", merged.added).add("unchanged", merged.unchanged);
      console.print(json.line());
    } else {
      console.print(printable(part + ": " + counts) + '\n');
    }
  }

  std::string database_;
  std::vector<std::string> parts_;
  bool replace_ = false;
};

}  // namespace

std::unique_ptr<Command> mergeCommand() { return std::make_unique<MergeCommand>(); }

}  // namespace shapeseek::cli
