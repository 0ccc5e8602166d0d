// How well and how fast generated parts are detected. Each benchmark runs once, and its counters
// are the figures.
#include <shapeseek/common/statistics.h>
#include <shapeseek/evaluation/pose_judge.h>
#include <shapeseek/synthetic/scenes.h>

#include <benchmark/benchmark.h>

#include <ranges>

#include "support.h"
#include "synthetic/solids.h"

namespace shapeseek {
namespace {

constexpr std::size_t kStoredParts = 100;
constexpr std::size_t kScenes = 20;

const Recognizer& storedParts() {
  static const PartLibrary library(kStoredParts, Tasks::kIdentify);
  static const Recognizer recognizer(library.path());
  return recognizer;
}

// A scene of stored parts, with what was found in it.
struct Trial {
  Trial(const std::vector<std::size_t>& numbers, const SceneOptions& options) {
    std::vector<Shape> meshes;
    for (const std::size_t number : numbers) {
      meshes.push_back(makePart(number).mesh);
      names.push_back(makePart(number).name);
    }
    scene = makeScene(meshes, options);
    milliseconds = wallMilliseconds([&] { answer = storedParts().detect(scene.cloud); });
  }

  // The result that is right about an object, if any.
  const Detection* resultFor(std::size_t object) const {
    const PoseJudge judge(storedParts().cascades()->collection());
    const auto found = std::ranges::find_if(answer.results, [&](const Detection& result) {
      return judge.errorIfRight(result, {names[object], scene.objects[object].scene_from_model})
          .has_value();
    });
    return found != answer.results.end() ? &*found : nullptr;
  }

  std::vector<std::string> names;
  Scene scene;
  Detections answer;
  double milliseconds;
};

SceneOptions optionsOf(SceneLayout layout, std::uint64_t seed) {
  SceneOptions options;
  options.layout = layout;
  options.seed = seed;
  return options;
}

// A bin holds copies of one part. Recall counts those that are at least half visible.
void detectScenes(benchmark::State& state, SceneLayout layout, std::size_t parts) {
  std::array<double, 2> hits{};  // Among the well visible, and among all.
  double visible = 0;
  double reported = 0;
  for ([[maybe_unused]] auto once : state) {
    for (std::size_t seed = 0; seed < kScenes; ++seed) {
      std::vector<std::size_t> numbers = Random(seed).subset(kStoredParts, parts);
      if (layout == SceneLayout::kBin)
        numbers.assign(parts, seed);
      const Trial trial(numbers, optionsOf(layout, seed));
      state.counters["ms"] += trial.milliseconds / kScenes;
      reported += static_cast<double>(trial.answer.results.size());
      for (std::size_t i = 0; i < parts; ++i) {
        const bool is_found = trial.resultFor(i) != nullptr;
        const bool is_visible = trial.scene.objects[i].visible >= 0.5F;
        visible += is_visible ? 1 : 0;
        hits[0] += is_visible && is_found ? 1 : 0;
        hits[1] += is_found ? 1 : 0;
      }
    }
  }
  state.counters["recall"] = hits[0] / visible;
  state.counters["precision"] = hits[1] / reported;
  state.counters["visible"] = visible / kScenes;
}

// The squared Mahalanobis distance of the true pose, or of the nearest that a symmetry makes of it.
double squaredDistance(const Detection& result, const Pose& truth) {
  using Covariance = Eigen::Matrix<double, 6, 6>;
  const Covariance information = Covariance(result.covariance.data()).inverse();
  std::vector<Pose> poses{truth};
  for (const Symmetry& symmetry : result.symmetries | std::views::take(3) | std::views::reverse) {
    const int steps = symmetry.order > 0 ? symmetry.order : 360;
    for (const Pose& pose : std::exchange(poses, {})) {
      for (int step = 0; step < steps; ++step) {
        poses.push_back(pose * Eigen::Translation3d(symmetry.point) *
                        Eigen::AngleAxisd(synthetic::kFullTurn * step / steps, symmetry.axis) *
                        Eigen::Translation3d(-symmetry.point));
      }
    }
  }
  return std::ranges::min(poses | std::views::transform([&](const Pose& pose) {
                            const Eigen::AngleAxisd turn(
                                pose.linear() * result.scan_from_model->linear().transpose());
                            Eigen::Vector<double, 6> error;
                            error << pose.translation() - result.scan_from_model->translation(),
                                turn.angle() * turn.axis();
                            return error.dot(information * error);
                          }));
}

// The share of the right detections whose true pose is within their 95% bound, under noise of a
// tenth of a pixel's width to a whole one. With `is_biased`, real sensors' systematic errors are
// added.
void poseCovariance(benchmark::State& state, bool is_biased) {
  constexpr double kBound = 12.59;  // Of chi-squared with six degrees of freedom.
  constexpr std::array kLayouts{SceneLayout::kCrowdedTable, SceneLayout::kHeap, SceneLayout::kBin};
  std::vector<double> distances;
  for ([[maybe_unused]] auto once : state) {
    for (std::size_t seed = 0; seed < 3 * kScenes; ++seed) {
      Random random(seed);
      SceneOptions options = optionsOf(kLayouts[seed % kLayouts.size()], seed);
      options.faults_for = [&](float pixel) {
        return is_biased ? drawSensor(static_cast<SensorKind>(seed % 4), pixel, random)
                         : SensorFaults{pixel * random.logUniform(0.1F, 1), 1.5F, 0.15F, 0.2F, 0};
      };
      const Trial trial(random.subset(kStoredParts, 6), options);
      for (std::size_t i = 0; i < trial.names.size(); ++i) {
        if (const Detection* result = trial.resultFor(i))
          distances.push_back(squaredDistance(*result, trial.scene.objects[i].scene_from_model));
      }
    }
  }
  const auto count = static_cast<double>(distances.size());
  state.counters["detections"] = count;
  state.counters["within"] =
      static_cast<double>(std::ranges::count_if(distances, [](double d) { return d < kBound; })) /
      count;
  state.counters["median"] = quantile(distances, 0.5);
}

// A symmetric part, the same with one small feature, and the middle of that feature.
struct Marked {
  Shape plain;
  Shape part;
  Eigen::Vector3d feature;
};

// A flange or a square plate with a hole, a disc with a flat, or a can with a lug.
Marked drawMarked(std::size_t kind, Random& random) {
  using namespace synthetic;
  const double radius = random.uniform(0.04F, 0.07F);
  const double size = radius * random.uniform(0.09F, 0.16F);
  const double height = radius * (kind == 3 ? random.uniform(1, 2.5F) : random.uniform(0.1F, 0.4F));
  Outline outline = circle({0, 0}, radius, kind == 1 ? 4 : 64);
  std::vector<Outline> holes;
  if (kind == 0 || kind == 2)
    holes.push_back(circle({0, 0}, 0.35 * radius, 48));
  Marked marked{extrude(outline, holes, 0, height), {}, {radius, 0, height / 2}};
  if (kind < 2)
    holes.push_back(circle({marked.feature.x() *= 0.66, 0}, size, 24));
  for (Point2& corner : outline)
    corner.x() = std::min(corner.x(), kind == 2 ? radius - size : radius);
  marked.part = extrude(outline, holes, 0, height);
  if (kind == 3) {
    append(marked.part, extrude(circle({0, 0}, 1.3 * size, 24), {}, -size, 2.5 * size),
           along({1, 0, 0}, marked.feature));
  }
  return marked;
}

// Of the views that show the feature, the share in which it is placed to within a quarter radius.
void nearSymmetry(benchmark::State& state) {
  constexpr std::size_t kParts = 40;
  constexpr std::size_t kViews = 5;
  constexpr int kFewestPixels = 20;  // That the feature changes, for a view to show it.
  double shown = 0;
  double right = 0;
  for ([[maybe_unused]] auto once : state) {
    for (std::size_t seed = 0; seed < kParts; ++seed) {
      Random random(seed);
      const Marked marked = drawMarked(seed % 4, random);
      RecognizerOptions settings;
      settings.tasks = Tasks::kIdentify;
      Recognizer recognizer(Database(), settings);
      recognizer.addModel("part", marked.part);
      for (std::size_t view = 0; view < kViews; ++view) {
        SceneOptions options =
            optionsOf(view % 2 == 0 ? SceneLayout::kFlat : SceneLayout::kTable, random.bits());
        options.faults.noise = 0.0005F;
        const Scene scene = makeScene({marked.part}, options);
        options.camera.camera_from_shape = scene.objects[0].scene_from_model;
        const auto changed = std::ranges::count_if(
            std::views::zip(renderMesh(marked.part, options.camera).depth,
                            renderMesh(marked.plain, options.camera).depth),
            [](const auto& depths) {
              return std::abs(std::get<0>(depths) - std::get<1>(depths)) > 0.003F;
            });
        if (changed < kFewestPixels)
          continue;
        ++shown;
        const Detections answer = recognizer.detect(scene.cloud);
        const bool is_right =
            !answer.results.empty() && (*answer.results[0].scan_from_model * marked.feature -
                                        scene.objects[0].scene_from_model * marked.feature)
                                               .norm() < 0.25 * boundingBox(marked.plain).max().x();
        right += is_right ? 1 : 0;
      }
    }
  }
  state.counters["views"] = shown;
  state.counters["right"] = right / shown;
}

BENCHMARK_CAPTURE(detectScenes, table, SceneLayout::kCrowdedTable, 6)->Iterations(1);
BENCHMARK_CAPTURE(detectScenes, room, SceneLayout::kRoom, 6)->Iterations(1);
BENCHMARK_CAPTURE(detectScenes, heap, SceneLayout::kHeap, 10)->Iterations(1);
BENCHMARK_CAPTURE(detectScenes, hand, SceneLayout::kHand, 1)->Iterations(1);
BENCHMARK_CAPTURE(detectScenes, bin_of_12, SceneLayout::kBin, 12)->Iterations(1);
BENCHMARK_CAPTURE(detectScenes, bin_of_50, SceneLayout::kBin, 50)->Iterations(1);
BENCHMARK_CAPTURE(poseCovariance, noise, false)->Iterations(1);
BENCHMARK_CAPTURE(poseCovariance, bias, true)->Iterations(1);
BENCHMARK(nearSymmetry)->Iterations(1);

}  // namespace
}  // namespace shapeseek
