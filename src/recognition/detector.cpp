#include <shapeseek/common/parallel.h>
#include <shapeseek/common/statistics.h>
#include <shapeseek/recognition/detector.h>

#include "recognition/deadline.h"
#include "recognition/region_proposer.h"
#include "recognition/scene_search.h"

namespace shapeseek {
namespace {

// The share of one model that is inside another.
float shareInside(const Finding& one, const Finding& other) {
  const SurfelList& outline = *other.hypothesis.outline;
  const Surfels moved =
      (other.hypothesis.model_from_scan * one.hypothesis.model_from_scan.inverse())
          .apply(one.hypothesis.outline->surfels(), 128);
  const std::vector<std::uint32_t> nearest = outline.nearest(moved, SurfelList::kMostSurfels, 0);
  std::size_t inside = 0;
  for (std::size_t i = 0; i < moved.size(); ++i) {
    const Eigen::Vector3f offset = moved.points[i] - outline.surfels().points[nearest[i]];
    const float depth = -offset.dot(outline.surfels().normals[nearest[i]]);
    // Beside a thin sheet, the nearest surfel may be the far side's.
    inside += depth > std::max(2 * other.tolerance, 0.9F * offset.norm()) ? 1 : 0;
  }
  return static_cast<float>(inside) / static_cast<float>(moved.size());
}

// The objects accepted so far. No two explain the same points, or fill the same space.
class Assembly {
 public:
  explicit Assembly(std::size_t surfels) : is_unclaimed_(surfels, true) {}

  const std::vector<Candidate>& objects() const { return objects_; }
  const std::vector<bool>& isUnclaimed() const { return is_unclaimed_; }

  // Takes those that fit in, the strongest first. Returns how many.
  std::size_t add(std::vector<std::optional<Candidate>> candidates) {
    std::vector<float> strengths;
    strengths.reserve(candidates.size());
    for (const std::optional<Candidate>& candidate : candidates)
      strengths.push_back(candidate ? candidate->strength : 0);
    const std::size_t before = objects_.size();
    for (const std::size_t i : largest(strengths, strengths.size())) {
      std::optional<Candidate>& candidate = candidates[i];
      if (!candidate || !fitsIn(*candidate))
        continue;
      for (const std::uint32_t surfel : candidate->explained)
        is_unclaimed_[surfel] = false;
      objects_.push_back(std::move(*candidate));
    }
    return objects_.size() - before;
  }

 private:
  bool fitsIn(const Candidate& candidate) const {
    constexpr float kMostInside =
        0.15F;  // Touching parts, and thin ones, seem to overlap a little.
    const Region& own = candidate.explained;
    const std::size_t unclaimed =
        std::count_if(own.begin(), own.end(), [&](std::uint32_t i) { return is_unclaimed_[i]; });
    const Finding& finding = candidate.findings[0];
    return 4 * unclaimed >= 3 * own.size() &&
           std::all_of(objects_.begin(), objects_.end(), [&](const Candidate& object) {
             return shareInside(finding, object.findings[0]) <= kMostInside &&
                    shareInside(object.findings[0], finding) <= kMostInside;
           });
  }

  std::vector<Candidate> objects_;
  std::vector<bool> is_unclaimed_;
};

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
  constexpr std::size_t kRegionsPerRound = 10;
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
  Assembly assembly(surface.surfels.size());
  for (int fruitless = 0; fruitless < kFruitlessRounds && !deadline.hasCome();) {
    const std::vector<Region> regions = proposer.next(assembly.isUnclaimed(), kRegionsPerRound);
    std::vector<std::optional<Candidate>> candidates(regions.size());
    parallelFor(regions.size(), [&](std::size_t i) {
      if (!deadline.hasCome())
        candidates[i] = search.search(regions[i], assembly.isUnclaimed());
    });
    fruitless = assembly.add(std::move(candidates)) > 0 ? 0 : fruitless + 1;
  }

  Detections answer{{}, deadline.hasCut()};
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
