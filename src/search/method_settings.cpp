#include "search/method_settings.h"

#include <shapeseek/common/error.h>
#include <format>

#include <charconv>
#include <cmath>
#include <sstream>

namespace shapeseek {
namespace {

// Zero unless all of the text is a number.
template <typename Number>
Number settingNumber(const std::string& text) {
  Number number = 0;
  const char* end = text.data() + text.size();
  return std::from_chars(text.data(), end, number).ptr == end ? number : 0;
}

}  // namespace

MethodSettings::MethodSettings(std::string_view text) {
  std::istringstream words{std::string(text)};
  words >> method_;
  for (std::string word; words >> word;) {
    const std::size_t equals = word.find('=');
    if (equals == std::string::npos)
      throw UsageError(std::format("'{}' is no setting of a method; write NAME=VALUE", word));
    values_[word.substr(0, equals)] = word.substr(equals + 1);
  }
  canonical_ = method_;
  for (const auto& [name, value] : values_)
    canonical_ += std::format(" {}={}", name, value);
}

std::string MethodSettings::takeWord(const std::string& name, std::string_view usual) {
  auto setting = values_.extract(name);
  return setting ? setting.mapped() : std::string(usual);
}

std::size_t MethodSettings::takeCount(const std::string& name, std::size_t usual,
                                      std::size_t most) {
  if (!has(name))
    return usual;
  const auto count = settingNumber<std::size_t>(takeWord(name, ""));
  if (count == 0 || count > most)
    throw UsageError(std::format("'{}' must be a whole number from 1 to {}", name, most));
  return count;
}

float MethodSettings::takePositive(const std::string& name, float usual) {
  if (!has(name))
    return usual;
  const auto number = settingNumber<float>(takeWord(name, ""));
  if (!(number > 0) || std::isinf(number))
    throw UsageError(std::format("'{}' must be a positive number", name));
  return number;
}

void MethodSettings::checkAllTaken() const {
  if (!values_.empty()) {
    throw UsageError(
        std::format("no stage of '{}' has a setting '{}'", canonical_, values_.begin()->first));
  }
}

}  // namespace shapeseek
