#include "questions.h"
#include "report_argument.h"

#include <shapeseek/identification/identifier.h>
#include <shapeseek/report/aligned.h>
#include <shapeseek/report/answers.h>

namespace shapeseek::cli {
namespace {

class IdentifyCommand : public Command {
 public:
  void declare(Parser& parser) override {
    parser.example("shapeseek identify parts.db scan.pcd --aligned view/");
    database_.declare(parser);
    parser.positional("SCAN", paths_, "Scans of one object each");
    question_.declare(parser);
    scans_.declare(parser);
    parser.output("--aligned", "DIR", aligned_,
                  "Write each scan, coloured by its distance, and its posed model",
                  alignedOutput(paths_));
    report_.declare(parser);
  }

  void run(Console& console) override {
    const Cascades::ConstPtr cascades = database_.open(console);
    const Snapshot& models = *cascades->collection();
    const IdentifyOptions options = question_.options(models);
    const auto identifier = cascades->identifier();
    const std::vector<std::string> stems = distinctStems(paths_);

    console.answerEach(paths_, [&](std::size_t i) {
      const Shape scan = scans_.read(paths_[i]);
      const Identification answer = identifier->identify(scan, options);
      if (aligned_) {
        std::vector<Shape> posed;
        if (!answer.results.empty() && answer.results[0].scan_from_model)
          posed.push_back(posedModel(models, answer.results[0]));
        writeAligned(std::filesystem::path(*aligned_) / stems[i], scan, posed);
      }
      if (report_.isAsked())
        report_.add(i, identificationHtml(paths_[i], scan, answer, models, paths_.size()));
      return console.json() ? identificationJson(paths_[i], answer, scan.unit).line()
                            : identificationText(paths_[i], answer, scan.unit);
    });
    report_.write("Scans identified in " + database_.path, paths_);
  }

 private:
  DatabaseArgument database_;
  std::vector<std::string> paths_;
  ScanArguments scans_;
  IdentifyArguments question_;
  std::optional<std::string> aligned_;
  ReportArgument report_;
};

}  // namespace

std::unique_ptr<Command> identifyCommand() { return std::make_unique<IdentifyCommand>(); }

}  // namespace shapeseek::cli
