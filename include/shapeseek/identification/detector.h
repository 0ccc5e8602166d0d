#pragma once

#include <shapeseek/identification/detection.h>
#include <shapeseek/identification/identifier.h>

namespace shapeseek {

/** \brief Finds every stored model in a cluttered scene, with the stages of an Identifier.
 *
 * The scene is resampled as its sensor saw it, and cut into regions at every scale. Each proposes
 * poses, which are aligned with the whole view and measured against it. Those that claim the same
 * pixels compete. Threads may share it.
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
