#include "arguments.h"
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
    declareTop(parser, options_.top);
    declareMinProbability(parser, options_.min_probability, "Call the first result a match");
    scans_.declare(parser);
    parser.flag("--any-scale", options_.any_scale, "Find the size too, as photogrammetry needs");
    filter_.declare(parser);
    parser.option("--guess", "NAME", guessed_model_, "The model that --pose places; tried first");
    parser.option("--pose", "NUMBERS", "A rough pose to refine: 12 or 16 numbers, row by row",
                  [this](const std::string& text) { guessed_pose_ = parsePose(text); });
    parser.option("--time-budget", "SECONDS", options_.time_budget,
                  "For each scan; then answer with the best so far");
    parser.output("--aligned", "DIR", aligned_,
                  "Write each scan, coloured by its distance, and its posed model",
                  alignedOutput(paths_));
    report_.declare(parser);
  }

  void run(Console& console) override {
    if (guessed_model_.has_value() != guessed_pose_.has_value())
      throw UsageError("--guess and --pose go together");
    const Cascades::ConstPtr cascades = database_.open(console);
    const Snapshot& models = *cascades->collection();
    options_.filter = filter_.filter(models);
    if (guessed_model_)
      options_.guess = {models.at(*guessed_model_).name, *guessed_pose_};
    const auto identifier = cascades->identifier();
    const std::vector<std::string> stems = distinctStems(paths_);

    console.answerEach(paths_, [&](std::size_t i) {
      const Shape scan = scans_.read(paths_[i]);
      const Identification answer = identifier->identify(scan, options_);
      if (aligned_) {
        std::vector<Shape> posed;
        if (!answer.results.empty() && answer.results[0].scan_from_model)
          posed.push_back(posedModel(models, answer.results[0]));
        writeAligned(std::filesystem::path(*aligned_) / stems[i], scan, posed);
      }
      if (report_.isAsked())
        report_.add(i, identificationHtml(paths_[i], scan, answer, models));
      return console.json() ? identificationJson(paths_[i], answer, scan.unit).line()
                            : identificationText(paths_[i], answer, scan.unit);
    });
    report_.write("Scans identified in " + database_.path, paths_);
  }

 private:
  DatabaseArgument database_;
  std::vector<std::string> paths_;
  ScanArguments scans_;
  FilterArguments filter_;
  IdentifyOptions options_;
  std::optional<std::string> guessed_model_;
  std::optional<Pose> guessed_pose_;
  std::optional<std::string> aligned_;
  ReportArgument report_;
};

}  // namespace

std::unique_ptr<Command> identifyCommand() { return std::make_unique<IdentifyCommand>(); }

}  // namespace shapeseek::cli
