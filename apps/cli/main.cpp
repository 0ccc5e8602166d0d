// All that touches CLI11, and the exit status.

#include "command.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

namespace shapeseek::cli {

void Parser::example(const std::string& lines) {
  std::string footer = "Example:";
  for (const std::string& line : CLI::detail::split(lines, '\n'))
    footer += "\n  " + line;
  app_.footer(footer);
}

void Parser::positional(const std::string& name, std::string& value, const std::string& help,
                        bool is_required) {
  app_.add_option(name, value, help)->required(is_required)->type_name("");
}

void Parser::positional(const std::string& name, std::vector<std::string>& values,
                        const std::string& help, bool is_required) {
  app_.add_option(name, values, help)->required(is_required)->type_name("");
}

void Parser::flag(const std::string& names, bool& value, const std::string& help) {
  app_.add_flag(names, value, help);
}

void Parser::option(const std::string& names, const std::string& placeholder,
                    const std::string& help, const std::function<void(const std::string&)>& take,
                    bool may_repeat) {
  const auto take_all = [names, take](const CLI::results_t& texts) {
    try {
      std::for_each(texts.begin(), texts.end(), take);
    } catch (const UsageError& error) {
      throw CLI::ValidationError(names, error.what());
    }
    return true;
  };
  app_.add_option(names, take_all, help)
      ->type_name(placeholder)
      ->multi_option_policy(may_repeat ? CLI::MultiOptionPolicy::TakeAll
                                       : CLI::MultiOptionPolicy::Throw);
}

namespace {

constexpr int kFailure = 1;
constexpr int kWrongCall = 2;

int runCommand(Command& command, bool json, std::size_t threads) {
  Console console(json);
  try {
    withThreads(std::min<std::size_t>(threads, std::numeric_limits<int>::max()),
                [&] { command.run(console); });
    return console.hasFailed() ? kFailure : 0;
  } catch (const Interruption& interruption) {
    return interruption.endProcess(console);
  } catch (const UsageError& error) {
    console.note(error.what());
    return kWrongCall;
  } catch (const std::exception& error) {
    console.note(describeFailure(error));
    return kFailure;
  }
}

int runProgram(int argc, char** argv) {
  CLI::App app("Finds the complete 3D model, and its pose, from a partial range scan.",
               "shapeseek");
  app.set_version_flag("--version", "shapeseek " SHAPESEEK_VERSION);
  app.footer("Run `shapeseek COMMAND --help` for a command's options and an example.");
  app.get_formatter()->label("SUBCOMMAND", "COMMAND");
  app.require_subcommand(0, 1);

  bool json = false;
  std::size_t threads = 0;
  std::map<const CLI::App*, std::unique_ptr<Command>> declared;
  for (const CommandEntry& entry : commands()) {
    CLI::App* subcommand = app.add_subcommand(entry.name, entry.summary)->group("Commands");
    Parser parser(*subcommand);
    (declared[subcommand] = entry.make())->declare(parser);
    parser.flag("--json", json, "Print one JSON object a line, and nothing else");
    parser.option("--threads", "N", threads, "Use at most this many threads (default: all)");
  }

  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kWrongCall;
  }
  if (app.get_subcommands().empty()) {
    std::cerr << app.help();
    return kWrongCall;
  }
  return runCommand(*declared.at(app.get_subcommands().front()), json, threads);
}

}  // namespace
}  // namespace shapeseek::cli

int main(int argc, char** argv) { return shapeseek::cli::runProgram(argc, argv); }
