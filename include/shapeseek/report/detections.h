#pragma once

#include <shapeseek/identification/detection.h>
#include <shapeseek/io/bop.h>
#include <shapeseek/report/json.h>

namespace shapeseek {

/** \brief An answer as `shapeseek detect --json` prints it. Each object's points are counted, and
 * listed too if `with_indices` is true. */
Json detectionsJson(const std::string& query, const Detections& answer, bool with_indices = false);

/** \brief A table for a person. */
std::string detectionsText(const std::string& query, const Detections& answer);

/** \brief The rows of BOP's CSV for the frame in the file `query`, whose coordinates are in
 * `scene_unit` metres, and which took `seconds`. \throws InputError unless its name and the models'
 * end in numbers. */
std::vector<BopPose> toBopPoses(const std::string& query, const Detections& answer,
                                double scene_unit, double seconds = -1);

}  // namespace shapeseek
