// Whether ids hold in generated sequences, and how long a tracked frame takes.
#include <shapeseek/common/statistics.h>
#include <shapeseek/evaluation/pose_judge.h>
#include <shapeseek/identification/tracker.h>

#include <benchmark/benchmark.h>

#include <ranges>

#include "support.h"
#include "synthetic/table_sequence.h"

namespace shapeseek {
namespace {

constexpr std::size_t kTrackedObjects = 6;
constexpr std::size_t kTrackedFrames = 40;

// Object 0 slides and turns, 1 is hidden for a while, 2 is picked, and 3 is put down later.
void playEvents(synthetic::TableSequence& sequence, std::size_t frame) {
  const double phase = 0.3 * static_cast<double>(frame);
  sequence.move(0, {0.005 * std::cos(phase), 0.005 * std::sin(phase)}, 0.04);
  sequence.hide(frame >= 10 && frame < 20 ? std::optional(1UZ) : std::nullopt);
  sequence.setPresent(2, frame < 25);
  sequence.setPresent(3, frame >= 13);
}

struct TrackTally {
  // `ids` has the last id of each object.
  void add(const Scene& scene, const std::vector<std::string>& names, const Detections& answer,
           const PoseJudge& judge, std::vector<std::optional<std::uint64_t>>& ids) {
    listed += static_cast<double>(answer.results.size());
    for (const auto& [name, object, id] : std::views::zip(names, scene.objects, ids)) {
      const auto found = std::ranges::find_if(answer.results, [&](const Detection& result) {
        return judge.errorIfRight(result, {name, object.scene_from_model}).has_value();
      });
      const bool is_found = found != answer.results.end();
      right += is_found ? 1 : 0;
      visible += object.visible > 0.7F ? 1 : 0;
      hits += object.visible > 0.7F && is_found ? 1 : 0;
      if (is_found)
        switches += std::exchange(id, found->id).value_or(*found->id) != found->id ? 1 : 0;
    }
  }

  double listed = 0, right = 0, visible = 0, hits = 0, switches = 0;
};

// Ten sequences of six parts from a library of 100, in frames of 640x480.
void trackSequences(benchmark::State& state, bool has_events, double orbit) {
  const PartLibrary library(100, Tasks::kIdentify);
  const Cascades::ConstPtr cascades = Recognizer(library.path()).cascades();
  const PoseJudge judge(cascades->collection());
  TrackTally tally;
  std::vector<double> times;
  while (state.KeepRunning()) {
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
      std::vector<Shape> meshes;
      std::vector<std::string> names;
      for (const std::size_t number : Random(seed).subset(100, kTrackedObjects)) {
        meshes.push_back(makePart(number).mesh);
        names.push_back(makePart(number).name);
      }
      SceneOptions options;
      options.seed = seed;
      synthetic::TableSequence sequence(meshes, options);
      Tracker tracker(cascades->identifier());
      std::vector<std::optional<std::uint64_t>> ids(kTrackedObjects);
      for (std::size_t frame = 0; frame < kTrackedFrames; ++frame) {
        sequence.orbit(orbit);
        if (has_events)
          playEvents(sequence, frame);
        const Scene scene = sequence.nextFrame();
        Detections answer;
        if (const double time = wallMilliseconds([&] { answer = tracker.track(scene.cloud); });
            frame > 0)
          times.push_back(time);
        tally.add(scene, names, answer, judge, ids);
      }
    }
  }
  state.counters["recall"] = tally.hits / tally.visible;
  state.counters["precision"] = tally.right / tally.listed;
  state.counters["switches"] = tally.switches;
  state.counters["mean_ms"] =
      std::ranges::fold_left(times, 0., std::plus()) / static_cast<double>(times.size());
  state.counters["median_ms"] = quantile(times, 0.5);
  state.counters["p99_ms"] = quantile(times, 0.99);
}
BENCHMARK_CAPTURE(trackSequences, still, false, 0)->Iterations(1);
BENCHMARK_CAPTURE(trackSequences, events, true, 0)->Iterations(1);
BENCHMARK_CAPTURE(trackSequences, events_and_orbit, true, 0.02)->Iterations(1);

}  // namespace
}  // namespace shapeseek
