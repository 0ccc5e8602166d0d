#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace shapeseek {

/** \brief How a simulated sensor measures, which decides the faults of its scans. */
enum class SensorKind : std::uint8_t {
  kStructuredLight,  ///< Depth in steps, a projector's shadows and ragged edges, as from a Kinect.
  kStereo,           ///< Blurred surfaces, with edges that are swollen or eaten away.
  kTimeOfFlight,     ///< Flying pixels, and inner corners that are bent away.
  kLaser,            ///< Little noise, shadows and holes, as from an industrial scanner.
  kLidar,            ///< Sparse rings.
};

/** \brief The names of the kinds, in their order. */
inline constexpr std::array<std::string_view, 5> kSensorKindNames{
    "structured-light", "stereo", "time-of-flight", "laser", "lidar"};

/** \brief The kind with this name. \throws UsageError if there is none. */
SensorKind sensorKindNamed(std::string_view name);

}  // namespace shapeseek
