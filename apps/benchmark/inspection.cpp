// How exactly flaws are measured, and how near a substitute comes.

#include <shapeseek/geometry/virtual_scanner.h>

#include <benchmark/benchmark.h>

#include "support.h"
#include "synthetic/gauge_parts.h"

namespace shapeseek {
namespace {

RecognizerOptions forIdentifying() {
  RecognizerOptions options;
  options.tasks = Tasks::kIdentify;
  return options;
}

// Of 60 parts under 0.03 mm of noise, half with a dent and half with a bump. The argument is its
// depth in micrometres, or 0 for none.
void inspectFlaws(benchmark::State& state) {
  constexpr std::size_t kParts = 60;
  std::vector<NewModel> models;
  for (std::size_t i = 0; i < kParts; ++i) {
    const Part part = makePart(i, {.segments = 128});
    models.push_back({part.name, transformed(part.mesh, Pose::Identity(), 1000)});
    models.back().shape.unit = 1e-3;
  }
  Recognizer recognizer(Database(), forIdentifying());
  recognizer.addModels(models);

  benchmark::UserCounters& figures = state.counters;
  for ([[maybe_unused]] auto once : state) {
    for (std::size_t i = 0; i < kParts; ++i) {
      Random random(state.range(0), i);
      const float depth = (i % 4 < 2 ? 1e-3F : -1e-3F) * static_cast<float>(state.range(0));
      const auto flawed = synthetic::flawedCloud(models[i].shape, depth, 0.03F, random);
      if (!flawed)
        continue;
      const Pose pose = random.pose(100);
      const Inspection answer = recognizer.inspect(transformed(flawed->cloud, pose));
      const std::vector<SurfaceRegion> regions = answer.deviation.value_or(Deviation()).regions;
      const auto gap = [&](const SurfaceRegion& one) {
        return (one.place - pose * flawed->flaw.place.cast<double>()).norm();
      };
      const auto nearest = std::ranges::min_element(regions, {}, gap);
      const bool is_found =
          depth != 0 && nearest != regions.end() && gap(*nearest) < flawed->flaw.radius;
      const double error = is_found ? std::abs(nearest->depth / depth + 1) : 0;
      figures["parts"] += 1;
      figures["unidentified"] += answer.deviation ? 0 : 1;
      figures["differs"] += answer.differs ? 1 : 0;
      figures["with_regions"] += regions.empty() ? 0 : 1;
      figures["found"] += is_found ? 1 : 0;
      figures["worst_error"] = std::max<double>(figures["worst_error"], error);
    }
  }
}

// Each bolt with its own model left out. The argument is 0 for a hand-held scan, and 1 for one
// view.
void substituteBolts(benchmark::State& state) {
  const std::vector<synthetic::GradedBolt> bolts = synthetic::gradedBolts();
  std::vector<NewModel> models;
  models.reserve(bolts.size());
  for (const synthetic::GradedBolt& bolt : bolts)
    models.push_back({bolt.name, bolt.mesh});
  Recognizer recognizer(Database(), forIdentifying());
  recognizer.addModels(models);

  for ([[maybe_unused]] auto once : state) {
    for (const synthetic::GradedBolt& bolt : bolts) {
      Random random(bolt.diameter, bolt.length);
      ScanOptions view;
      view.seed = random.bits();
      view.faults.noise = 0.05F;
      HandScanOptions by_hand;
      by_hand.seed = view.seed;
      const Shape scan = state.range(0) == 0
                             ? transformed(scanByHand(bolt.mesh, by_hand), random.pose(100))
                             : scanShape(bolt.mesh, view).cloud;
      IdentifyOptions options;
      options.filter = [&](const ModelInfo& model) { return model.name != bolt.name; };
      const Identification answer = recognizer.identify(scan, options);
      const auto is_near = [&](const std::vector<Substitute>& found) {
        const auto other = std::ranges::find(bolts, found.empty() ? "" : found[0].model,
                                             &synthetic::GradedBolt::name);
        return other != bolts.end() && std::abs(other->diameter - bolt.diameter) <= 1 &&
               std::abs(other->length - bolt.length) <= 1;
      };
      state.counters["bolts"] += 1;
      state.counters["matched"] += answer.match ? 1 : 0;
      state.counters["near_by_identify"] += is_near(answer.substitutes) ? 1 : 0;
      state.counters["near"] += is_near(recognizer.substitutes(scan, 10, options.filter)) ? 1 : 0;
    }
  }
}

BENCHMARK(inspectFlaws)->Arg(0)->Arg(200)->Arg(600)->Arg(2000)->Iterations(1);
BENCHMARK(substituteBolts)->Arg(0)->Arg(1)->Iterations(1);

}  // namespace
}  // namespace shapeseek
