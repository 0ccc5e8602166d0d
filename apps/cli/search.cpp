#include "arguments.h"
#include "method_arguments.h"
#include "report_argument.h"

#include <shapeseek/identification/identifier.h>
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
    declareTop(parser, options_.top);
    filter_.declare(parser);
    parser.option("--wanted", "NAME,...", wanted_, "Stored models that are of the right kind");
    parser.option("--unwanted", "NAME,...", unwanted_, "Stored models that are of a wrong kind");
    parser.flag("--true-size", is_true_size_,
                "Find substitutes: the nearest models after alignment, with their dimensions");
    declareUnit(parser, unit_, "the files, for --true-size");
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
    if (is_true_size_ && !(wanted_.empty() && unwanted_.empty()))
      throw UsageError("--wanted and --unwanted do not go with --true-size; narrow it by --where");
    const auto searcher = is_true_size_ ? nullptr : cascades->searcher();
    const auto identifier = is_true_size_ ? cascades->identifier() : nullptr;

    console.answerEach(queries_, [&](std::size_t i) {
      const std::string& query = queries_[i];
      const bool is_stored =
          models.find(query) != nullptr && !std::filesystem::is_regular_file(query);
      Shape shape = is_stored ? models.shapeOf(query) : readShape(query, limits_);
      if (!is_stored && unit_)
        shape.unit = unit_;
      if (is_true_size_) {
        const auto found = identifier->substitutes(shape, options_.top, [&](const ModelInfo& one) {
          return !(is_stored && one.name == query) && (!options_.filter || options_.filter(one));
        });
        if (report_.isAsked())
          report_.add(i, substitutesHtml(query, shape, found, models));
        return console.json() ? substitutesJson(query, found).line()
                              : printable(query) + ":\n" + substitutesText(found);
      }
      const SearchAnswer answer =
          is_stored ? searcher->search(query, options_) : searcher->search(shape, options_);
      if (report_.isAsked())
        report_.add(i, searchHtml(query, shape, answer, models));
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
  bool is_true_size_ = false;
  std::optional<double> unit_;
  ReadOptions limits_;
  SearchOptions options_;
  ReportArgument report_;
};

}  // namespace

std::unique_ptr<Command> searchCommand() { return std::make_unique<SearchCommand>(); }

}  // namespace shapeseek::cli
