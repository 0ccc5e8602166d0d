#include <shapeseek/identification/detector.h>

#include "detection/scene_answer.h"

namespace shapeseek {

Detections Detector::detect(const Shape& scene, const DetectOptions& options) const {
  checkMinProbability(options.min_probability);
  const Deadline deadline(options.time_budget, options.is_cancelled);
  const Identifier::Stages& stages = identifier_->stages();
  const WorkingScene working(scene);
  return answerFor(findObjects(stages, working, options, deadline), working, stages.models, options,
                   deadline);
}

}  // namespace shapeseek
