// The hot loops of identification on one thread, with each instruction set.
#include <shapeseek/common/parallel.h>
#include <shapeseek/encoding/vocabulary.h>
#include <shapeseek/features/shell_descriptor.h>
#include <shapeseek/geometry/surfel_list.h>
#include <shapeseek/geometry/virtual_scanner.h>
#include <shapeseek/recognition/recognizer.h>
#include <shapeseek/registration/consensus.h>
#include <shapeseek/registration/dense_model.h>
#include <shapeseek/shortlist/code_table.h>
#include <shapeseek/synthetic/parts.h>

#include <benchmark/benchmark.h>
#include <hwy/targets.h>

namespace shapeseek {
namespace {

const Shape& figureMesh() {
  static const Shape mesh = makePart("figure", 0).mesh;
  return mesh;
}

Surfels figureSurfels() { return coarseToFine(makeSurface(figureMesh(), {2400})).first(2048); }

// The argument counts the processor's instruction sets, from the best.
template <typename Job>
void timeOnTarget(benchmark::State& state, std::size_t items, const Job& job) {
  std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
  const auto rank = static_cast<std::size_t>(state.range(0));
  if (rank >= targets.size())
    return state.SkipWithError("the processor has no further instruction set");
  state.SetLabel(hwy::TargetName(targets[rank]));
  hwy::SetSupportedTargetsForTest(targets[rank]);
  withThreads(1, [&] {
    for ([[maybe_unused]] auto step : state)
      benchmark::DoNotOptimize(job());
  });
  hwy::SetSupportedTargetsForTest(0);
  state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(items));
}

// An item is a descriptor.
void shellDescriptors(benchmark::State& state) {
  const Surfels surfels = figureSurfels();
  const float radius = 0.6F * surfels.spread();
  timeOnTarget(state, 256, [&] { return describeShells(surfels, radius, 256); });
}

// An item is a word compared with a descriptor.
void nearestWords(benchmark::State& state) {
  const Vocabulary vocabulary(Matrix(Eigen::MatrixXf::Random(1024, 32)));
  const Matrix descriptors(Eigen::MatrixXf::Random(256, 32));
  timeOnTarget(state, 1024 * 256, [&] { return vocabulary.nearest(descriptors, 6); });
}

// An item is a pair of codes.
void nearestCodes(benchmark::State& state) {
  const std::vector<Code> codes = toCodes(Matrix(0.3F * Eigen::MatrixXf::Random(1000, 32)));
  const auto table = std::make_from_tuple<CodeTable>(halvesOf(codes));
  const std::vector<Code> queries(codes.begin(), codes.begin() + 160);
  timeOnTarget(state, 1000 * 160, [&] { return table.nearest(queries); });
}

// An item is a pair of matches.
void consensus(benchmark::State& state) {
  const Surfels surfels = figureSurfels();
  std::vector<PlaceMatch> matches;
  for (std::size_t i = 0; i < 192; ++i) {
    const std::size_t j = i % 10 == 0 ? i : 200 + i;
    matches.push_back({surfels.points[i], surfels.normals[i], surfels.points[j], surfels.normals[j],
                       surfels.spacing()});
  }
  timeOnTarget(state, 192 * 192, [&] { return consensusAlignments(matches, 12); });
}

// An item is a pair of surfels.
void nearestSurfels(benchmark::State& state) {
  const SurfelList list(figureSurfels());
  const Surfels queries = list.surfels().first(128);
  timeOnTarget(state, 128 * 2048, [&] { return list.nearest(queries, 2048, 0.01F); });
}

// An item is a point paired with the model and added to the equations.
void icpStep(benchmark::State& state) {
  const DenseModel model(figureMesh());
  const Surfels scan = figureSurfels();
  timeOnTarget(state, scan.size(), [&] { return model.pair(scan).step(0.002F, false); });
}

// The argument is the scan's width in pixels; a second one of 1 gives a guess at the pose.
void identifyScanSize(benchmark::State& state) {
  static const Recognizer* const recognizer = [] {
    static Recognizer parts;
    std::vector<NewModel> models;
    models.reserve(100);
    for (std::size_t i = 0; i < 100; ++i)
      models.push_back({makePart(i).name, makePart(i).mesh});
    parts.addModels(models);
    return &parts;
  }();
  ScanOptions view;
  view.pixels = static_cast<int>(state.range(0));
  view.faults.noise = 0.0003F;
  const Part part = makePart("housing", 0);
  const VirtualScan scan = scanShape(part.mesh, view);
  IdentifyOptions options;
  if (state.range(1) == 1)
    options.guess = {part.name, Eigen::Translation3d(0.003, 0, 0.002) * scan.scan_from_model};
  state.counters["points"] = static_cast<double>(scan.cloud.points.size());
  state.counters["match"] = recognizer->identify(scan.cloud, options).match ? 1 : 0;
  for ([[maybe_unused]] auto step : state)
    benchmark::DoNotOptimize(recognizer->identify(scan.cloud, options));
}

BENCHMARK(shellDescriptors)->DenseRange(0, 2);
BENCHMARK(nearestWords)->DenseRange(0, 2);
BENCHMARK(nearestCodes)->DenseRange(0, 2);
BENCHMARK(consensus)->DenseRange(0, 2);
BENCHMARK(nearestSurfels)->DenseRange(0, 2);
BENCHMARK(icpStep)->DenseRange(0, 2);
BENCHMARK(identifyScanSize)
    ->Args({24, 0})
    ->Args({160, 0})
    ->Args({160, 1})
    ->Args({1000, 0})
    ->Args({3700, 0})
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace shapeseek
