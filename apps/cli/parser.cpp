#include "parser.h"

#include <shapeseek/common/error.h>

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace shapeseek::cli {
namespace {

template <typename Number>
void parseWhole(const std::string& text, Number& value, std::string_view kind) {
  const char* end = text.data() + text.size();
  const std::from_chars_result result = std::from_chars(text.data(), end, value);
  if (result.ec != std::errc() || result.ptr != end || !std::isfinite(value))
    throw UsageError(fmt::format("'{}' is not {}", text, kind));
}

}  // namespace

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
    throw UsageError(fmt::format("takes {} numbers parted by commas, not {}",
                                 fmt::join(counts, " or "), numbers.size()));
  }
  return numbers;
}

}  // namespace shapeseek::cli
