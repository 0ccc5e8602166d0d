#include "detection/scene_answer.h"

#include <shapeseek/common/parallel.h>
#include <shapeseek/geometry/sampling.h>

#include <algorithm>
#include <numbers>
#include <ranges>

#include "decision/scene_meter.h"
#include "detection/object_points.h"
#include "detection/picking.h"
#include "detection/scene_reason.h"
#include "identification/reasons.h"
#include "registration/pose_covariance.h"

namespace shapeseek {
namespace {

ViewErrors errorsOf(const Sighting& sighting) {
  const SceneMeasures& measures = sighting.measures;
  const float pixel = measures.setting.resolution;
  return {.surface = sighting.gauge *
                     std::hypot(measures.fit.smooth, 0.5F * measures.setting.noise, 0.1F * pixel),
          .outline = sighting.gauge *
                     std::hypot(pixel, measures.outline.gap, 0.5F * measures.outline.gap_spread),
          .tolerance = sighting.tolerance};
}

// In the scene's own coordinates and unit.
PoseCovariance covarianceOf(const ViewedObject& object, const Recognition& result,
                            const Shape& working, const StoredModels& models) {
  const Sighting& best = object.best();
  const double unit = working.unit.value_or(1);
  const Pose& pose = *result.scan_from_model;
  const Alignment back = object.view->camera_from_scene.inverse();
  Pose working_from_camera(back.rotation.cast<double>());
  working_from_camera.translation() = back.translation.cast<double>();
  const ModelView view(*object.view, best.hypothesis, *models.dense(best.hypothesis.model),
                       kMeasuredPixels);
  PoseCovariance covariance =
      movedCovariance(poseCovariance(*object.view, view, best.gauge, errorsOf(best)),
                      working_from_camera, (pose.translation() - working.origin) * unit);
  covariance.topRows<3>() /= unit;
  covariance.leftCols<3>() /= unit;
  // The facets of a round part would seem to hold a turn about its axis.
  for (const Symmetry& symmetry : result.symmetries) {
    Eigen::Vector<double, 6> turn;
    turn << pose.linear() * (result.scale * symmetry.point).cross(symmetry.axis),
        pose.linear() * symmetry.axis;
    if (symmetry.order == 0)
      covariance += std::pow(std::numbers::pi, 2) / 3 * turn * turn.transpose();
  }
  return covariance;
}

Detection detectionOf(const ViewedObject& object, const Shape& working,
                      const StoredModels& models) {
  Detection detection{models.recognitionOf(object.inScene(object.best()), working, true), {}, {}};
  for (const Sighting& rival : object.contest.likely().subspan(1))
    detection.rivals.push_back(models.recognitionOf(object.inScene(rival), working, false));
  if (detection.rivals.empty()) {
    for (const Alignment& turn : object.unseen_turns) {
      Assessment rival = object.best();
      rival.hypothesis.model_from_scan = turn * rival.hypothesis.model_from_scan;
      detection.rivals.push_back(models.recognitionOf(object.inScene(rival), working, false));
    }
  }
  detection.id = object.id;
  detection.visible = shareVisible(object.best());
  PoseCovariance::Map(detection.covariance.data()) =
      covarianceOf(object, detection, working, models);
  return detection;
}

}  // namespace

Detections answerFor(const SceneObjects& found, const WorkingScene& scene,
                     const StoredModels& models, const DetectOptions& options,
                     const Deadline& deadline) {
  const std::vector<ViewedObject> objects =
      select(found.objects, orderOf(found.objects, options.order));
  Detections answer{std::vector<Detection>(objects.size()), deadline.hasCut(), {}};
  parallelFor(objects.size(), [&](std::size_t i) {
    answer.results[i] = detectionOf(objects[i], scene.cloud, models);
  });
  for (auto&& [detection, indices, above] :
       std::views::zip(answer.results, pointsOf(objects, scene.given, scene.cloud, models),
                       whatLiesOn(objects))) {
    detection.indices = std::move(indices);
    detection.covered_by = std::move(above);
  }
  if (objects.empty())
    answer.reason = answer.cut_short ? kCutShort : whyNothing(found, models, options);
  return answer;
}

}  // namespace shapeseek
