#pragma once

#include <shapeseek/geometry/sensor_faults.h>

namespace shapeseek {

/** \brief Where scanShape() puts its camera, and how good that is. */
struct ScanOptions {
  std::optional<Eigen::Vector3f> direction;  ///< From the shape to the camera; random if not given.
  float distance = 6;                        ///< From the shape's centre, in its radii.
  int pixels = 160;                          ///< Across the shape's bounding sphere.
  SensorFaults faults;                       ///< None by default.
  std::uint64_t seed = 0;                    ///< Of the direction and the faults.
  /** \brief If given, the seed draws a sensor of this kind. Of `faults`, only the hidden share and
   * a noise above 0 then count. */
  std::optional<SensorKind> sensor_kind;
};

/** \brief A simulated range scan with its truth. */
struct VirtualScan {
  Shape cloud;           ///< In the camera's frame, with the sensor at the origin.
  Pose scan_from_model;  ///< Takes the model file's coordinates to the cloud's.
};

/** \brief The organized cloud of an image in the camera's frame, with NaN for empty pixels. */
Shape toCloud(const DepthImage& image);

/** \brief One unorganized view of a mesh or a dense cloud. */
VirtualScan scanShape(const Shape& shape, const ScanOptions& options = {});

}  // namespace shapeseek
