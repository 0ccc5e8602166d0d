#pragma once

#include <shapeseek/common/shape.h>

#include <string>

namespace shapeseek::html {

/** \brief Turns a shape's coordinates so that x is to the right, y down and z away. */
using Attitude = Eigen::Matrix3f;

/** \brief As the sensor saw a single view; any other shape at a slant to its broad side. */
Attitude attitudeOf(const Shape& shape);

/** \brief From the stated sensor position, or else the origin, to the shape. */
Attitude attitudeFromSensor(const Shape& shape);

/** \brief A small shaded picture, as a PNG in a data URL. */
std::string thumbnail(const Shape& shape, const Attitude& attitude);

/** \brief What the view that turns shows. */
struct SceneView {
  std::vector<Shape> models;  ///< In the scan's coordinates.
  float tolerance = 0;        ///< Points nearer than this to a model count as on it.
  bool is_cluttered = false;  ///< Points off the models are background, not a fault.
};

/** \brief The JSON that viewer.js draws. */
std::string sceneData(const Shape& scan, const SceneView& view, const Attitude& attitude);

}  // namespace shapeseek::html
