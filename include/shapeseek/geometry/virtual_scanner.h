#pragma once

#include <shapeseek/common/random.h>
#include <shapeseek/geometry/render.h>
#include <shapeseek/geometry/sensor_kind.h>

namespace shapeseek {

/** \brief The faults of a depth camera. The defaults are a perfect one. */
struct SensorFaults {
  float noise = 0;          ///< Deviation of the depth, in the shape's units.
  float correlation = 0;    ///< Over how many pixels the noise is smooth; 0 for white noise.
  float grazing_angle = 0;  ///< Surfaces within this angle of the ray, in radians, drop out.
  float flying_share = 0;   ///< The share of pixels at depth steps that land between both sides.
  float hidden_share = 0;   ///< The share of the points that a straight-edged occluder hides.
};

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

/** \brief Spoils a perfect depth image as a real sensor would. */
void addFaults(DepthImage& image, const SensorFaults& faults, Random& random);

/** \brief The organized cloud of an image in the camera's frame, with NaN for empty pixels. */
Shape toCloud(const DepthImage& image);

/** \brief One unorganized view of a mesh or a dense cloud. */
VirtualScan scanShape(const Shape& shape, const ScanOptions& options = {});

}  // namespace shapeseek
