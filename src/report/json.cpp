#include <shapeseek/report/json.h>

#include <format>
#include <nlohmann/json.hpp>

#include <cmath>

namespace shapeseek {

Json::Json(double value) : text_(std::isfinite(value) ? std::format("{}", value) : "null") {}

Json::Json(float value) : text_(std::isfinite(value) ? std::format("{}", value) : "null") {}

Json::Json(std::string_view value)
    : text_(nlohmann::json(value).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)) {}

Json& Json::add(std::string_view key, const Json& value) {
  reopen();
  text_.append(Json(key).text_).append(": ").append(value.text_) += '}';
  return *this;
}

Json& Json::push(const Json& item) {
  reopen();
  text_.append(item.text_) += ']';
  return *this;
}

Json Json::withText(std::string text) {
  Json json;
  json.text_ = std::move(text);
  return json;
}

void Json::reopen() {
  text_.pop_back();
  if (text_.size() > 1)
    text_ += ", ";
}

}  // namespace shapeseek
