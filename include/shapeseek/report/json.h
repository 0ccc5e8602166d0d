#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

namespace shapeseek {

/** \brief A JSON value, held as its text on one line. It is cheap to compile and to build.
 *
 * \code
 * Json::object().add("query", path).add("results", Json::array(results, resultJson)).text()
 * \endcode
 */
class Json {
 public:
  /** \name Plain values
   * They convert implicitly. A number that is not finite is null, and bytes that are no UTF-8
   * become the replacement character. */
  ///@{
  // NOLINTBEGIN(google-explicit-constructor)
  Json() = default;
  Json(bool value) : text_(value ? "true" : "false") {}
  Json(double value);
  Json(float value);
  template <typename Integer, typename = std::enable_if_t<std::is_integral_v<Integer>>>
  Json(Integer value) : text_(std::to_string(value)) {}
  Json(std::string_view value);
  Json(const std::string& value) : Json(std::string_view(value)) {}
  Json(const char* value) : Json(std::string_view(value)) {}
  template <typename T>
  Json(const std::optional<T>& value) : Json(value ? Json(*value) : Json()) {}
  // NOLINTEND(google-explicit-constructor)
  ///@}

  /** \brief An object to add() members to. */
  static Json object() { return withText("{}"); }

  /** \brief An array to push() items to. */
  static Json array() { return withText("[]"); }

  /** \brief The array of `convert(item)` for each item. */
  template <typename Range, typename Convert>
  static Json array(const Range& items, const Convert& convert) {
    Json json = array();
    for (const auto& item : items)
      json.push(convert(item));
    return json;
  }

  /** \brief The array of some plain values. */
  template <typename Range>
  static Json array(const Range& items) {
    return array(items, [](const auto& item) { return Json(item); });
  }

  /** \brief The object of a map from strings to plain values. */
  template <typename Map>
  static Json object(const Map& members) {
    Json json = object();
    for (const auto& [key, value] : members)
      json.add(key, value);
    return json;
  }

  /** \brief Appends a member to an object. */
  Json& add(std::string_view key, const Json& value);

  /** \brief Appends an item to an array. */
  Json& push(const Json& item);

  /** \brief The JSON. */
  const std::string& text() const { return text_; }

  /** \brief The JSON and a line end. */
  std::string line() const { return text_ + '\n'; }

 private:
  static Json withText(std::string text);
  void reopen();

  std::string text_ = "null";
};

}  // namespace shapeseek
