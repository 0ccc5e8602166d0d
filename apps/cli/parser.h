#pragma once

#include "output_guard.h"

#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace shapeseek::cli {

// What a command has declared.
struct Syntax {
  using Take = std::function<void(const std::string&)>;

  struct Positional {
    std::string name;
    std::string help;
    bool is_required;
    std::variant<std::string*, std::vector<std::string>*> target;
  };

  struct Option {
    std::string names;        // Parted by commas.
    std::string placeholder;  // Empty for a flag. Choices are parted by bars.
    std::string help;
    bool may_repeat;
    std::variant<bool*, Take> target;
    bool is_output = false;
  };

  std::vector<Positional> positionals;
  std::vector<Option> options;
  std::vector<Output> outputs;
  std::vector<std::string> example;  // Its lines.
};

// The parts of a text between separators.
std::vector<std::string> split(const std::string& text, char separator);

// Collects one command's arguments, of which main.cpp makes CLI11's parser and manual.cpp the
// manual. Variables must outlive the parse. What they hold beforehand is their default.
class Parser {
 public:
  const Syntax& syntax() const { return syntax_; }

  // What --help shows as the example: lines that each start with "shapeseek".
  void example(const std::string& lines);

  void positional(const std::string& name, std::string& value, const std::string& help,
                  bool is_required = true);
  void positional(const std::string& name, std::vector<std::string>& values,
                  const std::string& help, bool is_required = true);

  void flag(const std::string& names, bool& value, const std::string& help);

  // An option with one value, for which `placeholder` stands in the help. `take` may throw
  // UsageError. If the option may be repeated, it is called for each value.
  void option(const std::string& names, const std::string& placeholder, const std::string& help,
              const Syntax::Take& take, bool may_repeat = false);

  // An option that names something to be written. The command runs only if guardOutputs() agrees.
  void output(const std::string& names, const std::string& placeholder,
              std::optional<std::string>& path, const std::string& help, OutputKind kind);

  // Takes over the options of these names.
  void adopt(const Parser& other, const std::vector<std::string_view>& names);

  // An option whose value goes into a string, a count or a number; an optional one; or a vector, by
  // repeating it.
  template <typename T>
  void option(const std::string& names, const std::string& placeholder, T& value,
              const std::string& help) {
    option(names, placeholder, help, [&value](const std::string& text) { parse(text, value); });
  }
  template <typename T>
  void option(const std::string& names, const std::string& placeholder, std::optional<T>& value,
              const std::string& help) {
    option(names, placeholder, help,
           [&value](const std::string& text) { parse(text, value.emplace()); });
  }
  template <typename T>
  void option(const std::string& names, const std::string& placeholder, std::vector<T>& values,
              const std::string& help) {
    const auto take = [&values](const std::string& text) { parse(text, values.emplace_back()); };
    option(names, placeholder, help, take, true);
  }

  // Each throws UsageError for text that is anything else.
  static void parse(const std::string& text, std::string& value) { value = text; }
  static void parse(const std::string& text, std::size_t& value);
  static void parse(const std::string& text, double& value);
  static void parse(const std::string& text, float& value);

  // Numbers parted by commas or spaces, and maybe in brackets, of one of the given counts.
  static std::vector<double> parseNumbers(const std::string& text,
                                          const std::vector<std::size_t>& counts);

 private:
  Syntax syntax_;
};

}  // namespace shapeseek::cli
