#pragma once

#include <shapeseek/identification/detection.h>
#include <shapeseek/identification/identifier.h>

namespace shapeseek {

/** \brief Finds every stored model in a cluttered scene, with the stages of an Identifier.
 *
 * Regions of the scene propose poses: convex pieces first, then connected clusters, then patches
 * grown around seeds, which need no segmentation. Each pose is verified against the whole scene.
 * What an accepted object explains is taken away, and the rest is searched again. Threads may share
 * it.
 */
class Detector {
 public:
  /** \brief See Cascades::identifier(). */
  explicit Detector(std::shared_ptr<const Identifier> identifier)
      : identifier_(std::move(identifier)) {}

  /** \brief The objects in a cloud, organized or not. An empty scene has none. */
  Detections detect(const Shape& scene, const DetectOptions& options = {}) const;

 private:
  std::shared_ptr<const Identifier> identifier_;
};

}  // namespace shapeseek
