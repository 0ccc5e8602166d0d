#include "parser.h"

#include <shapeseek/common/error.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <format>
#include <sstream>

#include "common/joined.h"

namespace shapeseek::cli {
namespace {

template <typename Number>
void parseWhole(const std::string& text, Number& value, std::string_view kind) {
  const char* end = text.data() + text.size();
  const std::from_chars_result result = std::from_chars(text.data(), end, value);
  if (result.ec != std::errc() || result.ptr != end || !std::isfinite(value))
    throw UsageError(std::format("'{}' is not {}", text, kind));
}

}  // namespace

std::vector<std::string> split(const std::string& text, char separator) {
  std::vector<std::string> parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream, part, separator);)
    parts.push_back(part);
  return parts;
}

void Parser::example(const std::string& lines) { syntax_.example = split(lines, '\n'); }

void Parser::positional(const std::string& name, std::string& value, const std::string& help,
                        bool is_required) {
  syntax_.positionals.push_back({name, help, is_required, &value});
}

void Parser::positional(const std::string& name, std::vector<std::string>& values,
                        const std::string& help, bool is_required) {
  syntax_.positionals.push_back({name, help, is_required, &values});
}

void Parser::flag(const std::string& names, bool& value, const std::string& help) {
  syntax_.options.push_back({names, "", help, false, &value});
}

void Parser::option(const std::string& names, const std::string& placeholder,
                    const std::string& help, const Syntax::Take& take, bool may_repeat) {
  syntax_.options.push_back({names, placeholder, help, may_repeat, take});
}

void Parser::adopt(const Parser& other, const std::vector<std::string_view>& names) {
  for (const Syntax::Option& option : other.syntax_.options) {
    if (std::ranges::contains(names, option.names))
      syntax_.options.push_back(option);
  }
}

void Parser::output(const std::string& names, const std::string& placeholder,
                    std::optional<std::string>& path, const std::string& help, OutputKind kind) {
  option(names, placeholder, path, help);
  syntax_.options.back().is_output = true;
  syntax_.outputs.push_back({split(names, ',').front(), std::move(kind), &path});
}

void Parser::parse(const std::string& text, std::size_t& value) {
  parseWhole(text, value, "a count, such as 10");
}

void Parser::parse(const std::string& text, double& value) {
  parseWhole(text, value, "a number, such as 0.25");
}

void Parser::parse(const std::string& text, float& value) {
  parseWhole(text, value, "a number, such as 0.25");
}

std::vector<double> Parser::parseNumbers(const std::string& text,
                                         const std::vector<std::size_t>& counts) {
  constexpr const char* kSeparators = ", \t\r\n[]";
  std::vector<double> numbers;
  for (std::size_t begin = text.find_first_not_of(kSeparators); begin != std::string::npos;) {
    const std::size_t end = text.find_first_of(kSeparators, begin);
    parse(text.substr(begin, end - begin), numbers.emplace_back());
    begin = text.find_first_not_of(kSeparators, end);
  }
  if (std::count(counts.begin(), counts.end(), numbers.size()) == 0) {
    throw UsageError(std::format("takes {} numbers parted by commas, not {}",
                                 joined(counts, " or "), numbers.size()));
  }
  return numbers;
}

}  // namespace shapeseek::cli
