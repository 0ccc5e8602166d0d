#include "arguments.h"
#include "method_arguments.h"

#include <shapeseek/io/file.h>
#include <shapeseek/report/matching_report.h>

namespace shapeseek::cli {
namespace {

class MatchCommand : public Command {
 public:
  void declare(Parser& parser) override {
    parser.example(
        "shapeseek match standing.ply running.ply -o pairs.csv\n"
        "shapeseek match standing.ply running.ply --database figures.db");
    parser.positional("A", first_, "A mesh, a cloud or a scan");
    parser.positional("B", second_, "Another");
    parser.option("--database", "DB", database_,
                  "Match by its method, and more densely through its models");
    method_.declare(parser, "The method, without a database");
    parser.output("-o,--output", "CSV", output_, "Write every correspondence as a table",
                  textOutput("a table of correspondences", "ax,ay,az,bx,by,bz,score"));
    declareTop(parser, top_);
    declareLimits(parser, limits_);
  }

  void run(Console& console) override {
    const std::optional<Method> method = method_.method();
    if (method && database_)
      throw UsageError("--database settles the method; give it without --method");
    const Matcher matcher = database_
                                ? Matcher(DatabaseArgument{*database_}.open(console)->searcher())
                                : Matcher(method.value_or(makeMethod()));
    console.answerEach({first_}, [&](std::size_t) {
      const Shape first = readShape(first_, limits_);
      const Matching answer = matcher.match(first, readShape(second_, limits_));
      if (output_)
        writeFile(*output_, matchingCsv(answer));
      return console.json() ? matchingJson(first_, second_, answer).line()
                            : matchingText(first_, second_, answer, top_);
    });
  }

 private:
  std::string first_;
  std::string second_;
  std::optional<std::string> database_;
  MethodArguments method_;
  std::optional<std::string> output_;
  std::size_t top_ = 10;
  ReadOptions limits_;
};

}  // namespace

std::unique_ptr<Command> matchCommand() { return std::make_unique<MatchCommand>(); }

}  // namespace shapeseek::cli
