#include <shapeseek/common/error.h>
#include <shapeseek/geometry/sensor_kind.h>

#include <algorithm>

#include "common/joined.h"

namespace shapeseek {

SensorKind sensorKindNamed(std::string_view name) {
  const auto* known = std::ranges::find(kSensorKindNames, name);
  if (known == kSensorKindNames.end()) {
    throw UsageError(std::format("'{}' is not a kind of sensor; use one of {}", name,
                                 joined(kSensorKindNames, ", ")));
  }
  return static_cast<SensorKind>(known - kSensorKindNames.begin());
}

}  // namespace shapeseek
