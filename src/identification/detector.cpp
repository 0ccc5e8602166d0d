#include <shapeseek/common/parallel.h>
#include <shapeseek/common/statistics.h>
#include <shapeseek/identification/detector.h>

#include "identification/assembly.h"
#include "identification/deadline.h"
#include "identification/region_proposer.h"

namespace shapeseek {
namespace {

// For each object, the points of the scene as it was given that are nearer to it than to any other.
std::vector<Region> pointsOf(const std::vector<Candidate>& objects, const Shape& scene,
                             const Shape& working, const Identifier::Stages& stages) {
  const Eigen::Vector3f shift = (scene.origin - working.origin).cast<float>();
  const auto unit = static_cast<float>(scene.unit.value_or(1));
  std::vector<std::vector<std::pair<std::uint32_t, float>>> touched(objects.size());
  parallelFor(objects.size(), [&](std::size_t k) {
    const Finding& finding = objects[k].findings[0];
    const std::shared_ptr<const DenseModel> model = stages.denseModel(finding.hypothesis.model);
    const Alignment pose = finding.hypothesis.model_from_scan *
                           Alignment{Eigen::Matrix3f::Identity(), unit * shift, unit};
    const Eigen::Vector3f centre = pose.inverse().translation;
    const float reach = (model->radius() + finding.tolerance) / unit;
    Region inside;
    Surfels moved;
    for (std::uint32_t i = 0; i < scene.points.size(); ++i) {
      if ((scene.points[i] - centre).squaredNorm() < reach * reach) {
        inside.push_back(i);
        moved.points.push_back(pose * scene.points[i]);
      }
    }
    moved.normals.assign(moved.size(), Eigen::Vector3f::Zero());
    const std::vector<float> distances = model->touch(std::move(moved)).distances();
    for (std::size_t i = 0; i < inside.size(); ++i) {
      if (distances[i] <= finding.tolerance)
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
  constexpr float kSurfelsAcross = 36;  // A small model. More cost time with the square.
  constexpr std::size_t kRegionsPerRound = 8;
  constexpr int kFruitlessRounds = 2;  // In a row, after which the rest is taken for background.

  const Deadline deadline(options.time_budget, options.is_cancelled);
  const Identifier::Stages& stages = identifier_->stages();
  const std::vector<bool> admitted = stages.admittedBy(options.filter);
  std::vector<float> diameters;
  for (std::size_t i = 0; i < admitted.size(); ++i) {
    if (admitted[i])
      diameters.push_back(static_cast<float>(stages.models().models()[i].diameter));
  }
  if (diameters.empty())
    return {};
  const float widest = quantile(diameters, 1);
  const SceneSurface surface =
      makeSceneSurface(scene, quantile(diameters, 0.2) / kSurfelsAcross, widest);
  if (surface.surfels.size() == 0)
    return {};

  const SceneSearch search(stages, surface, admitted);
  RegionProposer proposer(surface, widest, 0.3F * std::pow(quantile(diameters, 0.5), 2.F));
  std::vector<Candidate> candidates;
  Assembly assembly(candidates, surface.surfels.size());
  for (int fruitless = 0; fruitless < kFruitlessRounds && !deadline.hasCome();) {
    const std::vector<Region> regions = proposer.next(assembly.isUnclaimed(), kRegionsPerRound);
    std::vector<std::optional<Candidate>> found(regions.size());
    parallelFor(regions.size(), [&](std::size_t i) {
      if (!deadline.hasCome())
        found[i] = search.search(regions[i]);
    });
    for (std::optional<Candidate>& candidate : found) {
      if (candidate)
        candidates.push_back(std::move(*candidate));
    }
    // A later find may displace an earlier one.
    const std::size_t before = assembly.objects().size();
    assembly = Assembly(candidates, surface.surfels.size());
    fruitless = assembly.objects().size() > before ? 0 : fruitless + 1;
  }

  Detections answer{{}, deadline.hasCut(), {}};
  std::vector<Region> points = pointsOf(assembly.objects(), scene, surface.shape, stages);
  for (const Candidate& object : assembly.objects()) {
    Detection detection{stages.recognitionOf(object.findings[0], surface.shape, true),
                        std::move(points[answer.results.size()]),
                        {}};
    for (std::size_t i = 1; i < object.findings.size(); ++i)
      detection.rivals.push_back(stages.recognitionOf(object.findings[i], surface.shape, false));
    answer.results.push_back(std::move(detection));
  }
  std::stable_sort(answer.results.begin(), answer.results.end(),
                   [](const Detection& a, const Detection& b) { return a.score > b.score; });
  return answer;
}

}  // namespace shapeseek
