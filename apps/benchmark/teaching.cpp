// Whether parts that were taught from views are detected in clutter.
#include <shapeseek/common/statistics.h>
#include <shapeseek/evaluation/pose_judge.h>
#include <shapeseek/teaching/teach.h>

#include <benchmark/benchmark.h>

#include <numbers>

#include "support.h"
#include "synthetic/table_sequence.h"

namespace shapeseek {
namespace {

constexpr std::size_t kTaughtParts = 20;

struct Lesson {
  TaughtModel taught;
  Pose part_from_taught;
  double milliseconds;
};

// Eight views of a consumer camera, between which the part is turned by about an eighth, and
// shifted.
Lesson teachPart(std::size_t number) {
  SceneOptions options;
  options.seed = number;
  synthetic::TableSequence sequence({makePart(number).mesh}, options);
  Random random(number, 1);
  std::vector<TeachingView> views;
  std::vector<Pose> truths;
  for (int i = 0; i < 8; ++i) {
    const Scene scene = sequence.nextFrame();
    views.push_back({std::to_string(i), scene.cloud});
    truths.push_back(scene.objects[0].scene_from_model);
    sequence.move(0, 0.005 * random.direction().head<2>().cast<double>(),
                  std::numbers::pi / 4 + random.uniform(-0.2F, 0.2F));
  }
  Lesson lesson;
  lesson.milliseconds = wallMilliseconds([&] { lesson.taught = teach(views); });
  for (std::size_t i = views.size(); i-- > 0;) {
    if (const std::optional<Pose>& pose = lesson.taught.views[i].scan_from_model)
      lesson.part_from_taught = truths[i].inverse() * *pose;
  }
  return lesson;
}

// All parts are taught into one database. Each then lies among four unknown parts, in any
// pose and under a new camera. It is found if it is in two of three frames that show most of it.
// Unless `any_side`, those are frames whose camera is above the table on which it was taught.
void teachAndDetect(benchmark::State& state, bool any_side) {
  const auto first = static_cast<std::size_t>(state.range(0));
  const PartLibrary drawings(first + kTaughtParts, Tasks::kIdentify);
  const PoseJudge judge(Recognizer(drawings.path()).cascades()->collection());
  std::vector<Lesson> lessons;
  std::vector<NewModel> models;
  double parts_found = 0;
  double views_found = 0;
  double left_out = 0;
  double milliseconds = 0;
  while (state.KeepRunning()) {
    for (std::size_t i = first; i < first + kTaughtParts; ++i) {
      const Lesson& lesson = lessons.emplace_back(teachPart(i));
      models.push_back({makePart(i).name, lesson.taught.model});
      left_out += static_cast<double>(std::ranges::count_if(
          lesson.taught.views, [](const TaughtView& view) { return !view.scan_from_model; }));
      milliseconds += lesson.milliseconds;
    }
    RecognizerOptions options;
    options.tasks = Tasks::kIdentify;
    Recognizer recognizer(Database(), options);
    recognizer.addModels(models);
    for (std::size_t i = 0; i < kTaughtParts; ++i) {
      Random random(first + i, 2);
      int hits = 0;
      for (int views = 0; views < 3;) {
        std::vector meshes{makePart(first + i).mesh};
        while (meshes.size() < 5)
          meshes.push_back(makePart(kFirstUnstoredPart + random.below(1000)).mesh);
        SceneOptions table;
        table.layout = SceneLayout::kCrowdedTable;
        table.seed = random.bits();
        const Scene scene = makeScene(meshes, table);
        const Pose taught_from_camera =
            (scene.objects[0].scene_from_model * lessons[i].part_from_taught).inverse();
        if (scene.objects[0].visible < 0.7F ||
            (!any_side && taught_from_camera.translation().z() < 0))
          continue;
        ++views;
        hits += std::ranges::any_of(recognizer.detect(scene.cloud).results, [&](Detection result) {
          result.scan_from_model = *result.scan_from_model * lessons[i].part_from_taught.inverse();
          return judge.errorIfRight(result, {models[i].name, scene.objects[0].scene_from_model})
              .has_value();
        });
      }
      parts_found += hits >= 2 ? 1 : 0;
      views_found += hits;
    }
  }
  state.counters["parts_found"] = parts_found;
  state.counters["views_found"] = views_found / (3 * kTaughtParts);
  state.counters["left_out"] = left_out;
  state.counters["teach_ms"] = milliseconds / kTaughtParts;
}
BENCHMARK_CAPTURE(teachAndDetect, from_above, false)->Arg(0)->Arg(20)->Iterations(1);
BENCHMARK_CAPTURE(teachAndDetect, any_side, true)->Arg(0)->Iterations(1);

}  // namespace
}  // namespace shapeseek
