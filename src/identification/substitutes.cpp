#include "identification/substitutes.h"

#include <shapeseek/common/parallel.h>
#include <shapeseek/common/statistics.h>
#include <shapeseek/geometry/cloud_statistics.h>

#include <map>
#include <ranges>

#include "registration/refinement.h"

namespace shapeseek {
namespace {

struct Nearness {
  Hypothesis hypothesis;
  float deviation = std::numeric_limits<float>::infinity();
  float largest = 0;
};

// The entries with most votes, and the models whose diameters are nearest to the scan's.
Shortlist candidatesOf(const StoredModels& models, const Reading& reading, std::size_t count) {
  Shortlist list = reading.found.shortlist;
  list.entries.resize(std::min(list.entries.size(), count));
  const float diameter = 2 * boundingSphere(reading.scan.surfels.points).radius;
  std::vector<double> likeness;
  for (const auto& [model, is_admitted] :
       std::views::zip(models.collection().models(), reading.found.admitted))
    likeness.push_back(is_admitted ? -std::abs(std::log(model.diameter / diameter)) : -HUGE_VAL);
  for (const std::size_t model : largest(likeness, count)) {
    if (reading.found.admitted[model] && !list.described.empty() &&
        !std::ranges::contains(list.entries, model, &Shortlist::Entry::model))
      list.entries.push_back({model, {0, 0, 1}, 0});
  }
  return list;
}

// Distances both ways, so that a longer part is no nearer than a shorter one.
class NearnessMeter {
 public:
  explicit NearnessMeter(const Scan& scan) : scan_(scan), surface_(scan.surfels) {}

  Nearness measure(Hypothesis hypothesis) const {
    constexpr std::size_t kPoints = 384;
    const SurfelList& model = *hypothesis.surface;
    const auto pair = [&](Surfels moved, float /*width*/) {
      return pairWithSample(model, SurfelList::kMostSurfels, std::move(moved));
    };
    Alignment& pose = hypothesis.model_from_scan;
    pose = icp(scan_.surfels, pair, pose, {{{kPoints / 3, 3, 0.25F * scan_.size}}});
    std::vector<float> distances = pair(pose.apply(scan_.surfels, kPoints), 0).distances();
    const float largest_of_scan = quantile(distances, 0.995);

    const Surfels placed = pose.inverse().apply(model.surfels(), kPoints);
    const std::vector<float> back =
        pairWithSample(surface_, SurfelList::kMostSurfels, placed).distances();
    for (std::size_t i = 0; i < back.size(); ++i) {
      if (!scan_.viewpoint || placed.normals[i].dot(*scan_.viewpoint - placed.points[i]) > 0)
        distances.push_back(back[i]);
    }
    const float squares =
        Eigen::VectorXf::Map(distances.data(), std::ssize(distances)).squaredNorm();
    // Of a single view, the model's far points may merely be hidden.
    return {std::move(hypothesis), std::sqrt(squares / static_cast<float>(distances.size())),
            std::max(largest_of_scan, scan_.viewpoint ? 0 : quantile(back, 0.995))};
  }

 private:
  const Scan& scan_;
  SurfelList surface_;
};

// Along the columns of `axes`. So large a share of the points at either end may be outliers.
Eigen::Vector3f extentOf(const Points& points, const Eigen::Matrix3f& axes, double outliers) {
  Eigen::Vector3f extent;
  for (int axis = 0; axis < 3; ++axis) {
    const auto along = [&](const Eigen::Vector3f& point) { return point.dot(axes.col(axis)); };
    const auto values = points | std::views::transform(along) | std::ranges::to<std::vector>();
    extent[axis] = quantile(values, 1 - outliers) - quantile(values, outliers);
  }
  return extent;
}

// The file's own axes, which are the drawing's, unless the principal ones are clearly tighter.
Eigen::Matrix3f mainAxes(const Points& model, const PrincipalBox& box) {
  const Eigen::Matrix3f own = Eigen::Matrix3f::Identity();
  const bool is_askew = extentOf(model, box.axes, 0).prod() < 0.9F * extentOf(model, own, 0).prod();
  const Eigen::Matrix3f axes = is_askew ? box.axes : own;
  const Eigen::Vector3f extent = extentOf(model, axes, 0);
  return axes(Eigen::all, largest(std::vector(extent.begin(), extent.end()), 3));
}

Substitute substituteOf(const Nearness& near, const Scan& scan, const StoredModels& models) {
  const Hypothesis& hypothesis = near.hypothesis;
  Assessment placed;
  placed.hypothesis = hypothesis;
  Recognition result = models.recognitionOf(placed, *scan.shape, false);
  const std::shared_ptr<const DenseModel> model = models.dense(hypothesis.model);
  const Points& corners = model->shape().points;
  const Eigen::Matrix3f axes = mainAxes(corners, models.sketch(hypothesis.model)->box());
  const Eigen::Matrix3f scan_axes = hypothesis.model_from_scan.rotation.transpose() * axes;
  const double unit = scan.shape->unit.value_or(1);
  return {.model = std::move(result.model),
          .metadata = std::move(result.metadata),
          .scan_from_model = result.scan_from_model.value_or(Pose::Identity()),
          .scale = result.scale,
          .dimensions = extentOf(corners, axes, 0).cast<double>() / unit,
          .query_dimensions = extentOf(scan.measured, scan_axes, 0.001).cast<double>() / unit,
          .deviation = near.deviation / unit,
          .largest_deviation = near.largest / unit};
}

}  // namespace

std::vector<Substitute> findSubstitutes(const Identifier::Stages& stages, const Reading& reading,
                                        std::size_t count, const Deadline& deadline) {
  constexpr std::size_t kSpare = 6;  // More candidates find nearer ones, in more time.
  if (count == 0 || deadline.hasCome())
    return {};
  const Scan& scan = reading.scan;
  const Shortlist list = candidatesOf(stages.models, reading, kSpare + 2 * count);
  std::map<std::size_t, std::vector<Hypothesis>> of_model;
  for (const VerifiedHypothesis& one : reading.found.verified)
    of_model[one.hypothesis.model].push_back(one.hypothesis);
  for (Hypothesis& one : stages.proposer.propose(scan.surfels, list, 0, list.entries.size()))
    of_model[one.model].push_back(std::move(one));

  const NearnessMeter meter(scan);
  const auto candidates = of_model | std::views::values | std::ranges::to<std::vector>();
  std::vector<Nearness> nearest(candidates.size());
  parallelFor(candidates.size(), [&](std::size_t i) {
    if (deadline.hasCome())
      return;
    const PruningOptions pruning{.noise = scan.scatter, .breadth = 0.08F, .rounds = 3};
    for (const Hypothesis& one : prunePoses(scan.surfels, candidates[i], pruning))
      nearest[i] = std::ranges::min(nearest[i], meter.measure(one), {}, &Nearness::deviation);
  });
  std::erase_if(nearest, [](const Nearness& one) { return !std::isfinite(one.deviation); });
  std::ranges::stable_sort(nearest, {}, &Nearness::deviation);

  std::vector<Substitute> substitutes(std::min(count, nearest.size()));
  parallelFor(substitutes.size(), [&](std::size_t i) {
    substitutes[i] = substituteOf(nearest[i], scan, stages.models);
  });
  return substitutes;
}

}  // namespace shapeseek
