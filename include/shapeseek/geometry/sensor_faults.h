#pragma once

#include <shapeseek/common/random.h>
#include <shapeseek/geometry/render.h>
#include <shapeseek/geometry/sensor_kind.h>

namespace shapeseek {

/** \brief The faults of a depth camera. The defaults are a perfect one. Lengths are in the shape's
 * units, and angles in radians. */
struct SensorFaults {
  float noise = 0;          ///< Deviation of the depth.
  float correlation = 0;    ///< Over how many pixels the noise is smooth; 0 for white noise.
  float grazing_angle = 0;  ///< Surfaces within this angle of the ray drop out.
  float flying_share = 0;   ///< The share of pixels at depth steps that land between both sides.
  float hidden_share = 0;   ///< The share of the points that a straight-edged occluder hides.

  float shadow_angle = 0;  ///< Between camera and projector. What only one of them sees drops out.
  float overrun = 0;       ///< By about so many pixels the background covers near surfaces.
  float swelling = 0;      ///< By so many pixels near surfaces grow; below 0, they are eaten away.
  float raggedness = 0;    ///< Deviation, in pixels, of where a depth is reported.
  float blur = 0;          ///< Deviation, in pixels, of the window over which depths are averaged.
  float blurred_step = 0;  ///< Depth steps much higher than this stay sharp.
  float multipath = 0;     ///< Inner corners recede by this share of their depth.
  float bias = 0;          ///< Deviation of the systematic depth error.
  float bias_width = 30;   ///< Over how many pixels that error is smooth.
  float slant_bias = 0;    ///< The depth error on a surface that is seen edge-on.
  float relief_error = 0;  ///< Differences in depth are too large by this share.
  float focal_error = 0;   ///< The stated focal length is too long by this share.
  float depth_step = 0;    ///< Depths are rounded to multiples of this.
  float hole_share = 0;    ///< The share of the image that returns nothing, as shiny faces do.
  float hole_width = 10;   ///< Of a typical hole, in pixels.
  float spike_share = 0;   ///< The share of the image, in small clumps, whose depth is far off.
  int ring_step = 1;       ///< Only one row in so many is measured.
};

/** \brief The faults of one sensor of a kind, from a good to a poor one.
 * \param kind How it measures.
 * \param pixel The width of a pixel at the object, which the sensor's errors grow with.
 * \param random Draws the sensor. */
SensorFaults drawSensor(SensorKind kind, float pixel, Random& random);

/** \brief Spoils a perfect depth image as a real sensor would. */
void addFaults(DepthImage& image, const SensorFaults& faults, Random& random);

}  // namespace shapeseek
