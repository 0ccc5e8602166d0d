#include "questions.h"
#include "report_argument.h"

#include <shapeseek/io/file.h>
#include <shapeseek/report/aligned.h>
#include <shapeseek/report/inspections.h>

#include <algorithm>
#include <ranges>

namespace shapeseek::cli {
namespace {

class InspectCommand : public Command {
 public:
  void declare(Parser& parser) override {
    parser.example(
        "shapeseek inspect parts.db worn.stl --unit mm --tolerance 0.2 --report wear.html\n"
        "shapeseek inspect parts.db lot/*.stl --model flange --csv lot.csv --check");
    database_.declare(parser);
    parser.positional("SCAN", paths_, "Scans of one part each");
    question_.declare(parser);
    parser.flag("--check", checks_, "Exit with status 3 unless every scan passes");
    scans_.declare(parser);
    parser.output("--deviations", "DIR", deviations_,
                  "Write each scan as PLY, with its deviation as a scalar field",
                  deviationsOutput(paths_));
    parser.output("--csv", "FILE", csv_, "Write a row for each scan",
                  textOutput("a table of inspections", "scan,outcome,"));
    report_.declare(parser);
  }

  void run(Console& console) override {
    const Cascades::ConstPtr cascades = database_.open(console);
    const Snapshot& models = *cascades->collection();
    const InspectOptions options = question_.options(models);
    const auto identifier = cascades->identifier();
    const std::vector<std::string> stems = distinctStems(paths_);
    auto rows =
        paths_ | std::views::transform(inspectionCsvFailure) | std::ranges::to<std::vector>();
    std::atomic<std::size_t> passed = 0;

    console.answerEach(paths_, [&](std::size_t i) {
      const Shape scan = scans_.read(paths_[i]);
      const Inspection answer = inspect(*identifier, scan, options);
      if (deviations_ && answer.deviation) {
        std::filesystem::create_directories(*deviations_);
        writeDeviation(std::filesystem::path(*deviations_) / (stems[i] + kDeviationsEnding),
                       *answer.deviation);
      }
      rows[i] = inspectionCsvRow(paths_[i], answer);
      passed += answer.outcome == Outcome::kPass ? 1 : 0;
      if (report_.isAsked())
        report_.add(i, inspectionHtml(paths_[i], scan, answer, models, paths_.size()));
      return console.json() ? inspectionJson(paths_[i], answer, scan.unit).line()
                            : inspectionText(paths_[i], answer, scan.unit);
    });
    if (csv_)
      writeFile(*csv_, std::ranges::fold_left(rows, inspectionCsvHeader(), std::plus()));
    report_.write("Parts inspected against " + database_.path, paths_);
    if (checks_ && passed < paths_.size())
      console.reject();
  }

 private:
  DatabaseArgument database_;
  std::vector<std::string> paths_;
  ScanArguments scans_;
  InspectArguments question_;
  bool checks_ = false;
  std::optional<std::string> deviations_;
  std::optional<std::string> csv_;
  ReportArgument report_;
};

}  // namespace

std::unique_ptr<Command> inspectCommand() { return std::make_unique<InspectCommand>(); }

}  // namespace shapeseek::cli
