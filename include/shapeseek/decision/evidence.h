#pragma once

namespace shapeseek {

/** \brief How well a posed model agrees with a scan. */
struct Evidence {
  double explained = 0;  ///< The share of the scan that lies on the model.
  double misfit = 0;     ///< The share that runs alongside or inside the model, but not on it.
  double foreign = 0;    ///< The share in other patches, such as a table or a fixture.
  double residual = 0;   ///< The typical distance of the explained points from the model.
  double noise = 0;      ///< The distance that the scan's own noise would cause.
  double seen = 0;       ///< The share of the model's outer surface that the scan covers.
  double covered = 0;    ///< The same share of what faces the sensor; `seen` if there is none.
  double violated = 0;   ///< The share of the view in which the sensor saw through the model.
  double rough = 0;  ///< The part of the distances that changes from point to point, as noise does.
  double smooth = 0;    ///< The part that neighbours share: a sensor's bias, or another shape.
  double outlined = 0;  ///< The share of the scan's outline at which the model's surface ends too.
  /** \brief How well the seen surface resists the loosest motion: 0 if the model can slide or turn
   * along it, and 1/3 at most. */
  double firmness = 0;
};

}  // namespace shapeseek
