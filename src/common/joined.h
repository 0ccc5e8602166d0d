#pragma once

#include <format>
#include <ranges>
#include <string>
#include <utility>

namespace shapeseek {

// The items, each printed by the layout, with the separator between them.
template <std::ranges::input_range Items>
std::string joined(const Items& items, std::string_view separator,
                   std::format_string<const std::ranges::range_value_t<Items>&> layout = "{}") {
  std::string text;
  for (std::string_view before; const std::ranges::range_value_t<Items>& item : items)
    text.append(std::exchange(before, separator)).append(std::format(layout, item));
  return text;
}

}  // namespace shapeseek
