// All that touches CLI11, and the exit status.

#include "command.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

namespace shapeseek::cli {
namespace {

constexpr int kFailure = 1;
constexpr int kWrongCall = 2;
constexpr int kRejected = 3;
constexpr const char* kOutputGroup = "Outputs";

void addOption(CLI::App& app, const Syntax::Option& option) {
  if (std::holds_alternative<bool*>(option.target)) {
    app.add_flag(option.names, *std::get<bool*>(option.target), option.help);
    return;
  }
  const auto take_all = [option](const CLI::results_t& texts) {
    try {
      std::for_each(texts.begin(), texts.end(), std::get<Syntax::Take>(option.target));
    } catch (const UsageError& error) {
      throw CLI::ValidationError(option.names, error.what());
    }
    return true;
  };
  app.add_option(option.names, take_all, option.help)
      ->group(option.is_output ? kOutputGroup : "Options")
      ->type_name(option.placeholder)
      ->multi_option_policy(option.may_repeat ? CLI::MultiOptionPolicy::TakeAll
                                              : CLI::MultiOptionPolicy::Throw);
}

void addSyntax(CLI::App& app, const Syntax& syntax) {
  for (const Syntax::Positional& positional : syntax.positionals) {
    const auto add = [&](auto* target) {
      return app.add_option(positional.name, *target, positional.help);
    };
    std::visit(add, positional.target)->required(positional.is_required)->type_name("");
  }
  for (const Syntax::Option& option : syntax.options)
    addOption(app, option);
  std::string footer = "Example:";
  for (const std::string& line : syntax.example)
    footer += "\n  " + line;
  app.footer(footer);
}

// The values of every argument that is no output.
std::vector<std::string> inputsOf(const CLI::App& app) {
  std::vector<std::string> values;
  for (const CLI::Option* option : app.get_options()) {
    if (option->get_group() != kOutputGroup)
      values.append_range(option->results());
  }
  return values;
}

struct Declared {
  std::unique_ptr<Command> command;
  Syntax syntax;
};

int runCommand(const Declared& declared, const CLI::App& parsed, const CommonArguments& common) {
  Console console(common.json);
  try {
    guardOutputs(declared.syntax.outputs, inputsOf(parsed));
    withThreads(std::min<std::size_t>(common.threads, std::numeric_limits<int>::max()),
                [&] { declared.command->run(console); });
    return console.hasFailed() ? kFailure : console.hasRejected() ? kRejected : 0;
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
  CLI::App app(kProgramSummary, "shapeseek");
  app.set_version_flag("--version", "shapeseek " SHAPESEEK_VERSION);
  app.footer("Run `shapeseek COMMAND --help` for a command's options and an example.");
  app.get_formatter()->label("SUBCOMMAND", "COMMAND");
  app.require_subcommand(0, 1);

  CommonArguments common;
  std::map<const CLI::App*, Declared> declared;
  for (const CommandEntry& entry : commands()) {
    CLI::App* subcommand = app.add_subcommand(entry.name, entry.summary)->group("Commands");
    auto& [command, syntax] = declared[subcommand];
    command = entry.make();
    syntax = declareAll(*command, common);
    addSyntax(*subcommand, syntax);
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
  const CLI::App* chosen = app.get_subcommands().front();
  return runCommand(declared.at(chosen), *chosen, common);
}

}  // namespace
}  // namespace shapeseek::cli

int main(int argc, char** argv) { return shapeseek::cli::runProgram(argc, argv); }
