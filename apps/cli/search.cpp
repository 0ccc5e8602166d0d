#include "arguments.h"
#include "method_arguments.h"
#include "report_argument.h"

#include <shapeseek/report/answers.h>
#include <shapeseek/search/searcher.h>

namespace shapeseek::cli {
namespace {

class SearchCommand : public Command {
 public:
  void declare(Parser& parser) override {
    parser.example(
        "shapeseek search parts.db broken_gear.stl --where supplier=acme\n"
        "shapeseek search parts.db gears/spur_20 --unwanted wheels/pulley_20");
    database_.declare(parser);
    parser.positional("FILE", queries_,
                      "Scans, pieces or complete shapes; or names of stored models");
    declareTop(parser, options_.top);
    filter_.declare(parser);
    parser.option("--wanted", "NAME,...", wanted_, "Stored models that are of the right kind");
    parser.option("--unwanted", "NAME,...", unwanted_, "Stored models that are of a wrong kind");
    declareCascade(parser, options_);
    declareLimits(parser, limits_);
    report_.declare(parser);
  }

  void run(Console& console) override {
    const Cascades::ConstPtr cascades = database_.open(console);
    const Snapshot& models = *cascades->collection();
    options_.filter = filter_.filter(models);
    options_.wanted = splitNames(wanted_, models);
    options_.unwanted = splitNames(unwanted_, models);
    const auto searcher = cascades->searcher();

    console.answerEach(queries_, [&](std::size_t i) {
      const std::string& query = queries_[i];
      const bool is_stored =
          models.find(query) != nullptr && !std::filesystem::is_regular_file(query);
      const Shape shape = is_stored ? Shape() : readShape(query, limits_);
      const SearchAnswer answer =
          is_stored ? searcher->search(query, options_) : searcher->search(shape, options_);
      if (report_.isAsked())
        report_.add(i,
                    searchHtml(query, is_stored ? models.shapeOf(query) : shape, answer, models));
      return console.json() ? searchJson(query, answer).line() : searchText(query, answer);
    });
    report_.write("Similar models in " + database_.path, queries_);
  }

 private:
  DatabaseArgument database_;
  std::vector<std::string> queries_;
  FilterArguments filter_;
  std::vector<std::string> wanted_;
  std::vector<std::string> unwanted_;
  ReadOptions limits_;
  SearchOptions options_;
  ReportArgument report_;
};

}  // namespace

std::unique_ptr<Command> searchCommand() { return std::make_unique<SearchCommand>(); }

}  // namespace shapeseek::cli
