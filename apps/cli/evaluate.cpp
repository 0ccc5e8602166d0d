#include "arguments.h"
#include "evaluation.h"
#include "report_argument.h"

#include <ranges>

namespace shapeseek::cli {

std::unique_ptr<Evaluation> labelEvaluation();
std::unique_ptr<Evaluation> poseEvaluation();

namespace {

class EvaluateCommand : public Command {
 public:
  EvaluateCommand() {
    evaluations_.push_back(labelEvaluation());
    evaluations_.push_back(poseEvaluation());
  }

  void declare(Parser& parser) override {
    parser.example(
        "shapeseek evaluate parts.db --poses scans.csv --withhold\n"
        "shapeseek evaluate parts.db --labels classes.csv --plot curves.svg\n"
        "shapeseek evaluate knopp.db --queries scans.csv --verify none,wn --expand none,aeneg");
    database_.declare(parser);
    for (const auto& evaluation : evaluations_)
      evaluation->declare(parser);
    report_.declare(parser);
  }

  void run(Console& console) override {
    std::vector<Evaluation*> asked;
    for (const auto& evaluation : evaluations_) {
      if (evaluation->isAsked())
        asked.push_back(evaluation.get());
    }
    if (asked.size() > 1)
      throw UsageError("the options ask for different evaluations; run them one at a time");
    Evaluation& evaluation = asked.empty() ? *evaluations_[0] : *asked[0];
    evaluation.run(database_.open(console), console);
    if (report_.isAsked()) {
      for (auto [i, section] : std::views::enumerate(evaluation.sections()))
        report_.add(i, std::move(section));
    }
    report_.write("Evaluation of " + database_.path);
  }

 private:
  DatabaseArgument database_;
  ReportArgument report_;
  std::vector<std::unique_ptr<Evaluation>> evaluations_;  // The first runs if none is asked for.
};

}  // namespace

std::unique_ptr<Command> evaluateCommand() { return std::make_unique<EvaluateCommand>(); }

}  // namespace shapeseek::cli
