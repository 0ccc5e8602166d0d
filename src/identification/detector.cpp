#include <shapeseek/common/parallel.h>
#include <shapeseek/identification/detector.h>

#include <algorithm>
#include <ranges>

#include "identification/reasons.h"
#include "identification/scene_search.h"

namespace shapeseek {
namespace {

// For each object, the points of the scene as it was given that are nearer to it than to any other.
std::vector<Region> pointsOf(const std::vector<Candidate>& objects, const Shape& scene,
                             const Shape& working, const StoredModels& models) {
  const Eigen::Vector3f shift = (scene.origin - working.origin).cast<float>();
  const auto unit = static_cast<float>(scene.unit.value_or(1));
  std::vector<std::vector<std::pair<std::uint32_t, float>>> touched(objects.size());
  parallelFor(objects.size(), [&](std::size_t k) {
    const VerifiedHypothesis& best = objects[k].verified[0];
    const std::shared_ptr<const DenseModel> model = models.dense(best.hypothesis.model);
    const Alignment pose = best.hypothesis.model_from_scan *
                           Alignment{Eigen::Matrix3f::Identity(), unit * shift, unit};
    const Eigen::Vector3f centre = pose.inverse().translation;
    const float reach = (model->radius() + best.tolerance) / unit;
    Region inside;
    Surfels moved;
    for (std::uint32_t i = 0; i < scene.points.size(); ++i) {
      if ((scene.points[i] - centre).squaredNorm() < reach * reach) {
        inside.push_back(i);
        moved.points.push_back(pose * scene.points[i]);
      }
    }
    moved.normals.assign(moved.size(), Eigen::Vector3f::Zero());
    const std::vector<float> distances = model->pair(std::move(moved)).distances();
    for (std::size_t i = 0; i < inside.size(); ++i) {
      if (distances[i] <= best.tolerance)
        touched[k].emplace_back(inside[i], distances[i]);
    }
  });

  std::vector<float> least(scene.points.size(), std::numeric_limits<float>::infinity());
  for (const auto& of_object : touched) {
    for (const auto& [point, distance] : of_object)
      least[point] = std::min(least[point], distance);
  }
  std::vector<Region> points(objects.size());
  for (std::size_t k = 0; k < objects.size(); ++k) {
    for (const auto& [point, distance] : touched[k]) {
      if (distance == least[point]) {
        points[k].push_back(point);
        least[point] = -1;
      }
    }
  }
  return points;
}

}  // namespace

Detections Detector::detect(const Shape& scene, const DetectOptions& options) const {
  checkMinProbability(options.min_probability);
  const Deadline deadline(options.time_budget, options.is_cancelled);
  const StoredModels& models = identifier_->stages().models;
  const SceneResult found = searchScene(identifier_->stages(), scene, options, deadline);
  const Shape& working = found.surface.shape;

  Detections answer{{}, deadline.hasCut(), {}};
  std::vector<Region> points = pointsOf(found.objects, scene, working, models);
  for (auto [object, indices] : std::views::zip(found.objects, points)) {
    Detection detection{
        models.recognitionOf(object.verified[0], working, true), std::move(indices), {}};
    for (const VerifiedHypothesis& rival : object.likely().subspan(1))
      detection.rivals.push_back(models.recognitionOf(rival, working, false));
    answer.results.push_back(std::move(detection));
  }
  std::ranges::stable_sort(answer.results, std::greater(), &Detection::probability);

  std::optional<Recognition> nearest;
  for (const Candidate& candidate : found.candidates) {
    if (!nearest || candidate.verified[0].probability > nearest->probability)
      nearest = models.recognitionOf(candidate.verified[0], working, false);
  }
  answer.reason = reasonOf(answer, nearest, options.min_probability);
  return answer;
}

}  // namespace shapeseek
