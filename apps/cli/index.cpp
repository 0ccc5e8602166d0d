#include "arguments.h"
#include "method_arguments.h"

#include <shapeseek/ingest/ingest.h>
#include <shapeseek/report/answers.h>
#include <shapeseek/report/json.h>
#include <shapeseek/report/text_table.h>

#include <format>

namespace shapeseek::cli {
namespace {

// By FileOutcome::Status.
constexpr std::array kStatusNames{"added",  "updated", "unchanged",   "superseded", "pruned",
                                  "failed", "moved",   "passed over", "kept"};

Tasks tasksNamed(const std::string& name) {
  if (name != "identify" && name != "search" && name != "both")
    throw UsageError("takes identify, search or both");
  if (name == "both")
    return Tasks::kBoth;
  return name == "identify" ? Tasks::kIdentify : Tasks::kSearch;
}

class IndexCommand : public Command {
 public:
  void declare(Parser& parser) override {
    parser.example("shapeseek index parts.db cad/ --unit mm --metadata parts.csv");
    parser.positional("DB", database_, "The database, which is created if need be");
    parser.positional("PATH", paths_, "3D files, and folders to read recursively", false);
    declareUnit(parser, ingest_.unit, "models");
    parser.option("--metadata", "CSV", metadata_,
                  "A table with a column 'model', and one for each key");
    parser.option("--exclude", "PATTERN", ingest_.excluded,
                  "Skip these files or folders, such as old/ or '*.bak.stl'; it may be repeated");
    parser.flag("--replace", ingest_.replace, "Let a file take the name of another file's model");
    parser.flag("--reread", ingest_.reread,
                "Read unchanged files again, for new textures or colours");
    parser.flag("--prune", ingest_.prune, "Remove the models whose files have left the folders");
    parser.flag("--parts", ingest_.parts, "Store each part of a STEP assembly by itself");
    method_.declare(parser, "The method of search, from now on");
    parser.option("--only", "identify|search|both", "What to index for, from now on (default both)",
                  [this](const std::string& name) { options_.tasks = tasksNamed(name); });
    parser.option("--like", "DB", like_, "Use and keep that database's method and vocabularies");
    parser.flag("--retrain", ingest_.retrain, "Learn the vocabularies again now");
    parser.option("--wait", "SECONDS", options_.patience,
                  "How long to wait for another writer (default 30)");
    declareLimits(parser, ingest_.limits);
  }

  void run(Console& console) override {
    Console::stopAtNextProgress();
    options_.progress = console.progress();
    options_.method = method_.method();
    if (like_ && (options_.method || options_.tasks || ingest_.retrain))
      throw UsageError(
          "--like settles the method and the vocabularies; give it without --method, --only and "
          "--retrain");
    if (ingest_.prune && std::none_of(paths_.begin(), paths_.end(), [](const std::string& path) {
          return std::filesystem::is_directory(path);
        }))
      throw UsageError("--prune needs a folder to compare the database with");
    if (like_)
      ingest_.like = DatabaseArgument{*like_}.open(console)->collection();
    if (metadata_)
      ingest_.metadata = readMetadataTable(*metadata_);

    Recognizer recognizer(database_, options_);
    report(ingest(recognizer, {paths_.begin(), paths_.end()}, ingest_), console);
  }

 private:
  void report(const IngestReport& report, Console& console) const {
    std::array<std::size_t, kStatusNames.size()> counts{};
    for (const FileOutcome& file : report.files) {
      const auto status = static_cast<std::size_t>(file.status);
      ++counts.at(status);
      if (file.status == FileOutcome::Status::kFailed) {
        console.fail(file.path, file.cause);
        continue;
      }
      if (file.status == FileOutcome::Status::kPassedOver ||
          file.status == FileOutcome::Status::kKept)
        console.note(file.path + ": " + file.cause);
      if (console.json()) {
        Json json = Json::object();
        json.add("query", file.path)
            .add("model", file.model)
            .add("status", kStatusNames.at(status));
        if (file.status == FileOutcome::Status::kMoved)
          json.add("from", file.cause);
        console.print(json.line());
      }
    }
    if (report.library_unit) {
      console.note(
          std::format("the new files state no unit, and were read in the library's: --unit {}",
                      unitText(report.library_unit)));
    }
    if (!report.unmatched_rows.empty()) {
      console.note(std::format("{}: {} rows name no stored model, such as '{}'", *metadata_,
                               report.unmatched_rows.size(), report.unmatched_rows[0]));
    }

    std::string summary = std::format("{}: {} added", database_, counts[0]);
    for (std::size_t i = 1; i < counts.size(); ++i) {
      if (counts[i] > 0)
        summary += std::format(", {} {}", counts[i], kStatusNames[i]);
    }
    if (report.skipped > 0)
      summary += std::format(", {} other files skipped", report.skipped);
    if (console.json())
      console.note(summary);
    else
      console.print(printable(summary) + '\n');
  }

  std::string database_;
  std::vector<std::string> paths_;
  std::optional<std::string> metadata_;
  std::optional<std::string> like_;
  MethodArguments method_;
  RecognizerOptions options_;
  IngestOptions ingest_;
};

}  // namespace

std::unique_ptr<Command> indexCommand() { return std::make_unique<IndexCommand>(); }

}  // namespace shapeseek::cli
