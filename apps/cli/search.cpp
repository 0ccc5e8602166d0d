#include "questions.h"
#include "report_argument.h"

#include <shapeseek/report/answers.h>
#include <shapeseek/report/text_table.h>
#include <shapeseek/search/searcher.h>

namespace shapeseek::cli {
namespace {

class SearchCommand : public Command {
 public:
  void declare(Parser& parser) override {
    parser.example(
        "shapeseek search parts.db broken_gear.stl --where supplier=acme\n"
        "shapeseek search parts.db old_bolt.stl --true-size --unit mm\n"
        "shapeseek search parts.db gears/spur_20 --unwanted wheels/pulley_20");
    database_.declare(parser);
    parser.positional("FILE", queries_,
                      "Scans, pieces or complete shapes; or names of stored models");
    question_.declare(parser);
    declareUnit(parser, unit_, "shapes, for --true-size,");
    declareLimits(parser, limits_);
    report_.declare(parser);
  }

  void run(Console& console) override {
    const Cascades::ConstPtr cascades = database_.open(console);
    const Snapshot& models = *cascades->collection();
    const SearchOptions options = question_.options(models);
    const auto searcher = question_.is_true_size ? nullptr : cascades->searcher();

    console.answerEach(queries_, [&](std::size_t i) {
      const std::string& query = queries_[i];
      const bool is_stored =
          models.find(query) != nullptr && !std::filesystem::is_regular_file(query);
      Shape shape = is_stored ? models.shapeOf(query) : readShape(query, limits_);
      if (!is_stored && !shape.unit && question_.is_true_size)
        shape.unit = unit_;
      if (question_.is_true_size) {
        const auto found = substitutesFor(shape, is_stored ? query : "", options, *cascades);
        if (report_.isAsked())
          report_.add(i, substitutesHtml(query, shape, found, models, queries_.size()));
        return console.json() ? substitutesJson(query, found).line()
                              : printable(query) + ":\n" + substitutesText(found);
      }
      const SearchAnswer answer =
          is_stored ? searcher->search(query, options) : searcher->search(shape, options);
      if (report_.isAsked())
        report_.add(i, searchHtml(query, shape, answer, models, queries_.size()));
      return console.json() ? searchJson(query, answer).line() : searchText(query, answer);
    });
    report_.write("Similar models in " + database_.path, queries_);
  }

 private:
  DatabaseArgument database_;
  std::vector<std::string> queries_;
  SearchArguments question_;
  std::optional<double> unit_;
  ReadOptions limits_;
  ReportArgument report_;
};

}  // namespace

std::unique_ptr<Command> searchCommand() { return std::make_unique<SearchCommand>(); }

}  // namespace shapeseek::cli
