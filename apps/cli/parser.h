#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
}

namespace shapeseek::cli {

// Declares one command's arguments. CLI11 is slow to compile, so only main.cpp sees it.
// Variables must outlive the parse. What they hold beforehand is their default.
class Parser {
 public:
  explicit Parser(CLI::App& app) : app_(app) {}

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
              const std::function<void(const std::string&)>& take, bool may_repeat = false);

  // The same into a string, a count or a number; an optional one; or a vector, by repeating it.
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
  CLI::App& app_;
};

}  // namespace shapeseek::cli
