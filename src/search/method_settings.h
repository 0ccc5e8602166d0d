#pragma once

#include <map>
#include <string>
#include <string_view>

namespace shapeseek {

/** A method's name and its settings, as in "knopp words=500". Each setting must be taken. */
class MethodSettings {
 public:
  explicit MethodSettings(std::string_view text);

  /** The first word. */
  const std::string& method() const { return method_; }

  /** The text with its settings in order, so that equal methods have equal names. */
  const std::string& canonical() const { return canonical_; }

  bool has(const std::string& name) const { return values_.count(name) > 0; }
  std::string takeWord(const std::string& name, std::string_view usual);
  std::size_t takeCount(const std::string& name, std::size_t usual, std::size_t most);
  float takePositive(const std::string& name, float usual);

  /** Throws UsageError if a setting was not taken, since it would silently have no effect. */
  void checkAllTaken() const;

 private:
  std::string method_;
  std::string canonical_;
  std::map<std::string, std::string> values_;
};

}  // namespace shapeseek
