#include <shapeseek/common/error.h>
#include <shapeseek/common/unit.h>

#include <strings.h>

#include <string>

namespace shapeseek {

double metresPerUnit(std::string_view name) {
  std::string known;
  for (const Unit& unit : kUnits) {
    if (name.size() == unit.name.size() &&
        strncasecmp(name.data(), unit.name.data(), name.size()) == 0)
      return unit.metres;
    known += (known.empty() ? "" : ", ") + std::string(unit.name);
  }
  throw UsageError("'" + std::string(name) + "' is not a unit; use one of " + known);
}

}  // namespace shapeseek
