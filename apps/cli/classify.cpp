#include "arguments.h"
#include "label_arguments.h"
#include "method_arguments.h"

#include <shapeseek/report/classification_report.h>

namespace shapeseek::cli {
namespace {

class ClassifyCommand : public Command {
 public:
  void declare(Parser& parser) override {
    parser.example("shapeseek classify parts.db scan.pcd --labels examples.csv");
    database_.declare(parser);
    parser.positional("FILE", queries_,
                      "Scans, pieces or complete shapes; or names of stored models");
    labels_.declare(parser);
    declareTop(parser, top_);
    parser.option("--rule", "knn|svm", "How the examples decide (default knn)",
                  [this](const std::string& name) {
                    if (name != "knn" && name != "svm")
                      throw UsageError("takes knn or svm");
                    options_.rule = name == "svm" ? ClassRule::kSvm : ClassRule::kNearestNeighbours;
                  });
    parser.option("--neighbours", "K", options_.neighbours, "How many examples vote (default 1)");
    parser.option(
        "--threshold", "X", options_.threshold,
        "The likeness below which the answer is \"none of these\" (default: from the examples)");
    declareCascade(parser, options_.search);
    declareLimits(parser, limits_);
  }

  void run(Console& console) override {
    const Cascades::ConstPtr cascades = database_.open(console);
    const auto searcher = cascades->searcher();
    const Classifier classifier(searcher, labels_.read(searcher->models(), console), options_);
    console.answerEach(queries_, [&](std::size_t i) {
      const std::string& query = queries_[i];
      const bool is_stored = cascades->collection()->find(query) != nullptr &&
                             !std::filesystem::is_regular_file(query);
      Classification answer =
          is_stored ? classifier.classify(searcher->gallery().query(searcher->position(query)))
                    : classifier.classify(readShape(query, limits_));
      answer.results.resize(std::min(answer.results.size(), top_));
      return console.json() ? classificationJson(query, answer).line()
                            : classificationText(query, answer);
    });
  }

 private:
  DatabaseArgument database_;
  std::vector<std::string> queries_;
  LabelsArgument labels_;
  std::size_t top_ = 10;
  ReadOptions limits_;
  ClassifierOptions options_;
};

}  // namespace

std::unique_ptr<Command> classifyCommand() { return std::make_unique<ClassifyCommand>(); }

}  // namespace shapeseek::cli
