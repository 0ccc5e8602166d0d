#pragma once

#include <nlohmann/json.hpp>

#include <format>

#include "io/text.h"

namespace shapeseek::io {

// `use(the JSON)`. What is wrong with it, or missing, is an InputError that names its `author`.
template <typename Use>
auto withJson(std::string_view bytes, std::string_view author, const Use& use) {
  try {
    std::string converted;
    return use(nlohmann::json::parse(withoutByteOrderMark(bytes, converted)));
  } catch (const nlohmann::json::exception& error) {
    throw InputError(std::format("this is not JSON as {} writes it: {}", author, error.what()));
  }
}

}  // namespace shapeseek::io
