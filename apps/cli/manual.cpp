// The man page and shell completion, made of what the commands declare.

#include "command.h"

#include <format>

#include "common/joined.h"

namespace shapeseek::cli {
namespace {

// The targets of its Syntax are gone, so only the texts may be used.
Syntax syntaxOf(const CommandEntry& entry) {
  CommonArguments unused;
  return declareAll(*entry.make(), unused);
}

// One line that roff takes as plain text.
std::string roffLine(const std::string& text) {
  std::string line = "\\&";
  for (const char letter : text) {
    if (letter == '-' || letter == '\\')
      line += letter == '-' ? "\\-" : "\\e";
    else
      line += letter;
  }
  return line + '\n';
}

std::string roffItem(const std::string& term, const std::string& help) {
  return ".TP\n\\fB" + roffLine(term) + "\\fR" + roffLine(help);
}

std::string manSection(const CommandEntry& entry) {
  const Syntax syntax = syntaxOf(entry);
  std::string usage = std::format("shapeseek {}", entry.name);
  std::string items;
  for (const Syntax::Positional& positional : syntax.positionals) {
    const bool is_many = std::holds_alternative<std::vector<std::string>*>(positional.target);
    const std::string name = positional.name + (is_many ? "..." : "");
    usage += positional.is_required ? ' ' + name : " [" + name + ']';
    items += roffItem(name, positional.help);
  }
  for (const Syntax::Option& option : syntax.options) {
    const std::string names = joined(split(option.names, ','), ", ");
    items += roffItem(names + ' ' + option.placeholder, option.help);
  }
  std::string example;
  for (const std::string& line : syntax.example)
    example += roffLine(line);
  return std::format(".SS {}{}{}.PP\nExample:\n.RS\n.nf\n{}.fi\n.RE\n", roffLine(usage),
                     roffLine(entry.summary + std::string(".")), items, example);
}

std::string manPage() {
  std::string page =
      ".TH SHAPESEEK 1 \"\" \"shapeseek " SHAPESEEK_VERSION "\"\n.ad l\n.SH NAME\nshapeseek \\- " +
      roffLine(kProgramSummary) +
      ".SH SYNOPSIS\n\\fBshapeseek\\fR \\fICOMMAND\\fR [\\fIOPTIONS\\fR] \\fIARGUMENTS\\fR\n"
      ".SH COMMANDS\n";
  for (const CommandEntry& entry : commands())
    page += manSection(entry);
  return page + ".SH EXIT STATUS\n" +
         roffItem("0", "Every file was answered, if only by no match") +
         roffItem("1", "A file failed") + roffItem("2", "The call was wrong");
}

// An empty list of words leaves the choice to the shell, which offers files.
std::string bashCompletion() {
  std::string names;
  std::string choices;
  std::string options;
  for (const CommandEntry& entry : commands()) {
    names += std::format("{} ", entry.name);
    options += std::format("      {}) words='--help", entry.name);
    for (const Syntax::Option& option : syntaxOf(entry).options) {
      options += ' ' + split(option.names, ',').back();
      if (const auto values = split(option.placeholder, '|'); values.size() > 1) {
        choices += std::format("      '{} {}') words='{}' ;;\n", entry.name, option.names,
                               joined(values, " "));
      }
    }
    options += "' ;;\n";
  }
  return std::format(R"(_shapeseek() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} words=
  if ((COMP_CWORD == 1)); then
    words='{}--help --version'
  elif [[ $word == -* ]]; then
    case ${{COMP_WORDS[1]}} in
{}    esac
  else
    case "${{COMP_WORDS[1]}} ${{COMP_WORDS[COMP_CWORD - 1]}}" in
{}    esac
  fi
  COMPREPLY=($(compgen -W "$words" -- "$word"))
}}
complete -o default -F _shapeseek shapeseek
)",
                     names, options, choices);
}

class ManualCommand : public Command {
 public:
  void declare(Parser& parser) override {
    parser.example("shapeseek manual man | man -l -\nshapeseek manual bash >> ~/.bash_completion");
    parser.positional("KIND", kind_, "man or bash");
  }

  void run(Console& console) override {
    if (kind_ != "man" && kind_ != "bash")
      throw UsageError("the kinds of manual are man and bash");
    if (console.json())
      throw UsageError("a manual has no JSON form");
    console.print(kind_ == "man" ? manPage() : bashCompletion());
  }

 private:
  std::string kind_;
};

}  // namespace

std::unique_ptr<Command> manualCommand() { return std::make_unique<ManualCommand>(); }

}  // namespace shapeseek::cli
