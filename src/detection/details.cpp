#include "detection/details.h"

#include <shapeseek/common/statistics.h>

#include <algorithm>
#include <ranges>

#include "decision/scene_inputs.h"
#include "decision/scene_meter.h"
#include "identification/prints.h"
#include "registration/rival_poses.h"

namespace shapeseek {
namespace {

constexpr float kDetailPixels = 3000;  // That a model fills when its details are looked at.

Hypothesis turned(Hypothesis hypothesis, const Alignment& turn) {
  hypothesis.model_from_scan = turn * hypothesis.model_from_scan;
  return hypothesis;
}

// What a pose leaves unexplained, in the model's frame.
struct Leftovers {
  Surfels ghosts;  // Points of the model that the sensor did not find.
  Surfels strays;  // Measured points within its reach that are not on it.
};

Leftovers leftoversOf(const SceneView& scene, const Sighting& close, const DenseModel& model) {
  constexpr std::size_t kMostPoints = 64;
  const ModelView view(scene, close.hypothesis, model, kDetailPixels);
  const Window& window = view.window();
  const RangeImage& image = scene.levels[window.level];
  const Alignment& pose = close.hypothesis.model_from_scan;
  std::array<Points, 3> found;  // Seen through, missing, and stray.
  for (int i = 0; i < window.size.prod(); ++i) {
    const Pixel pixel = window.corner + Pixel(i % window.size.x(), i / window.size.x());
    const Sight sight = close.footprint.cells[i].sight;
    const auto is_alike = [&](const Pixel& step) {
      return close.footprint.at(pixel + step, window.level).sight == sight;
    };
    if (sight == Sight::kConfirmed || !is_alike({1, 0}) || !is_alike({0, 1}) || !is_alike({1, 1}))
      continue;
    if ((sight == Sight::kViolated || sight == Sight::kMissing) && !view.isOnOutline(pixel))
      found[sight == Sight::kViolated ? 0 : 1].push_back(pose * view.point(pixel));
    if (sight != Sight::kMissing && image.depth(pixel) != RangeImage::kEmpty) {
      if (const Eigen::Vector3f point = pose * image.point(pixel); point.norm() < model.radius())
        found[2].push_back(point);
    }
  }
  Leftovers leftovers;
  for (const auto& [points, into] : std::views::zip(
           found, std::array{&leftovers.ghosts, &leftovers.ghosts, &leftovers.strays})) {
    for (const std::size_t i : spreadIndices(
             points.size(), into == &leftovers.strays ? 2 * kMostPoints : kMostPoints / 2)) {
      into->points.push_back(points[i]);
      into->normals.emplace_back(Eigen::Vector3f::Zero());
    }
  }
  return leftovers;
}

// Those that best take the ghosts off the model and the strays onto it.
std::vector<Alignment> turnsOntoLeftovers(const Leftovers& leftovers, const DenseModel& model,
                                          const std::vector<Symmetry>& symmetries,
                                          float tolerance) {
  constexpr float kLeastGain = 1.2F;  // In points.
  const auto on_model = [&](const Alignment& turn, const Surfels& points, float width) {
    const std::vector<float> distances = model.pair(turn.apply(points, points.size())).distances();
    return std::ranges::fold_left(distances, 0.F, [&](float sum, float distance) {
      return sum + 1 / (1 + distance * distance / (width * width));
    });
  };
  const auto merit = [&](const Alignment& turn) {
    return on_model(turn, leftovers.strays, tolerance) -
           on_model(turn, leftovers.ghosts, 0.02F * model.radius() + 3 * model.noise());
  };
  const std::vector<Alignment> turns = allTurns(symmetries);
  const auto merits = turns | std::views::transform(merit) | std::ranges::to<std::vector>();
  const float least = merit({}) + kLeastGain;
  std::vector<Alignment> best;
  for (const std::size_t i : largest(merits, 2)) {
    if (merits[i] > least)
      best.push_back(turns[i]);
  }
  return best;
}

// The small turns of a near symmetry that move more than the sensor's errors could hide.
std::vector<Alignment> detailTurns(const StoredModels& models, const Sighting& sighting) {
  std::vector<Alignment> turns;
  const auto all = models.detailTurns(sighting.hypothesis.model);
  for (const DetailTurn& turn : *all) {
    if (turn.distance > 2 * sighting.tolerance)
      turns.push_back(turn.motion);
  }
  return turns;
}

}  // namespace

std::vector<Sighting> turnToDetails(const RegionSearch& search, const SceneView& scene,
                                    const StoredModels& models, Sighting& sighting) {
  const Hypothesis start = sighting.hypothesis;
  std::vector<Alignment> turns = detailTurns(models, sighting);
  const std::shared_ptr<const DenseModel> model = models.dense(start.model);
  std::optional<Sighting> close =
      turns.empty() ? std::nullopt : measureInScene(scene, start, *model, kDetailPixels);
  if (!close)
    return {};
  turns.append_range(turnsOntoLeftovers(leftoversOf(scene, *close, *model), *model,
                                        models.nearSymmetries(start.model), close->tolerance));
  std::vector<Sighting> others;
  for (const Alignment& turn : turns) {
    std::optional<Sighting> other = search.verify(turned(start, turn));
    if (!other)
      continue;
    if (!isSamePlace(sighting.hypothesis, other->hypothesis.model_from_scan, *model,
                     sighting.leeway)) {
      others.push_back(std::move(*other));
    } else if (auto closer = measureInScene(scene, other->hypothesis, *model, kDetailPixels);
               closer && clearlyLeads(*closer, *close)) {
      close = std::move(closer);
      other->log_odds = std::max(other->log_odds, sighting.log_odds);
      other->follows = sighting.follows;
      sighting = std::move(*other);
    }
  }
  return others;
}

std::optional<Sighting> turnToPrint(const RegionSearch& search, const SceneView& scene,
                                    const StoredModels& models, Sighting& sighting) {
  std::optional<Sighting> other =
      readPrint(scene.colored, models, sighting).and_then([&](const Hypothesis& pose) {
        return search.verify(pose);
      });
  if (!other)
    return std::nullopt;
  readPrint(scene.colored, models, *other);
  if (!isSamePlace(sighting.hypothesis, other->hypothesis.model_from_scan,
                   *models.dense(other->hypothesis.model), sighting.leeway))
    return other;
  if (other->color_odds > sighting.color_odds) {
    other->log_odds = std::max(other->log_odds, sighting.log_odds);
    other->follows = sighting.follows;
    sighting = std::move(*other);
  }
  return std::nullopt;
}

std::vector<Alignment> unseenTurns(const SceneView& scene, const StoredModels& models,
                                   const Sighting& sighting) {
  std::vector<Alignment> turns = detailTurns(models, sighting);
  if (turns.empty() || sighting.is_held_by_print)
    return {};
  const std::shared_ptr<const DenseModel> model = models.dense(sighting.hypothesis.model);
  const std::optional<Sighting> close =
      measureInScene(scene, sighting.hypothesis, *model, kDetailPixels);
  std::erase_if(turns, [&](const Alignment& turn) {
    const auto other =
        measureInScene(scene, turned(sighting.hypothesis, turn), *model, kDetailPixels);
    return !close || !other || clearlyLeads(*close, *other);
  });
  return turns;
}

}  // namespace shapeseek
