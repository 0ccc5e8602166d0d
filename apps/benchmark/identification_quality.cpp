// How well and how fast generated parts are identified. Each benchmark runs once, and
// its counters are the figures.
#include <shapeseek/common/statistics.h>
#include <shapeseek/evaluation/pose_judge.h>
#include <shapeseek/geometry/virtual_scanner.h>
#include <shapeseek/recognition/recognizer.h>
#include <shapeseek/storage/hash.h>
#include <shapeseek/synthetic/parts.h>

#include <benchmark/benchmark.h>

#include "support.h"

namespace shapeseek {
namespace {

constexpr std::size_t kScannedParts = 100;
constexpr std::size_t kScans = 300;

const Recognizer& thousandParts() {
  static const PartLibrary library(1000, Tasks::kIdentify);
  static const Recognizer recognizer(library.path());
  return recognizer;
}

VirtualScan noisyScan(const Shape& mesh, std::size_t seed, float noise, float hidden) {
  ScanOptions options;
  options.seed = seed;
  options.faults = {noise, 1.5F, 0.15F, 0.2F, hidden};
  return scanShape(mesh, options);
}

// One scan after the other, of parts `first` and on.
void measureScans(const Recognizer& recognizer, std::size_t first, float noise, float hidden,
                  benchmark::UserCounters& figures) {
  const PoseJudge judge(recognizer.cascades()->collection());
  recognizer.identify(makePart(0).mesh);  // Opens the index.
  std::vector<double> times;
  std::vector<double> degrees;
  std::vector<double> millimetres;
  const auto count = [&](const char* name, double value) { figures[name] += value / kScans; };
  const std::size_t stored = recognizer.models().size();
  for (std::size_t i = 0; i < kScans; ++i) {
    const Part part = makePart(first + i % stored);
    const VirtualScan scan = noisyScan(part.mesh, i, noise, hidden);
    Identification answer;
    times.push_back(wallMilliseconds([&] { answer = recognizer.identify(scan.cloud); }));
    count("mean_ms", times.back());

    std::optional<PoseError> error;
    const std::size_t offered =
        answer.match || answer.differs ? 1 : 3 * static_cast<std::size_t>(answer.ambiguous);
    for (std::size_t k = 0; k < std::min(offered, answer.results.size()) && !error; ++k)
      error = judge.errorIfRight(answer.results[k], {part.name, scan.scan_from_model});
    count("found", error ? 1 : 0);
    count("sure", error && answer.match ? 1 : 0);
    count("wrong", !error && answer.match ? 1 : 0);
    count("undecided", !error && answer.ambiguous ? 1 : 0);
    const double size = boundingBox(part.mesh).diagonal().norm();
    if (error && part.family.is_chiral && size > 0.1 && size < 0.3) {
      degrees.push_back(error->degrees);
      millimetres.push_back(1000 * error->distance);
    }
  }
  figures["median_ms"] = quantile(times, 0.5);
  figures["p99_ms"] = quantile(times, 0.99);
  figures["error_deg"] = quantile(degrees, 0.5);
  figures["error_mm"] = quantile(millimetres, 0.5);
}

// The argument is in micrometres.
void identifyNoise(benchmark::State& state) {
  for ([[maybe_unused]] auto once : state)
    measureScans(thousandParts(), 0, 1e-6F * state.range(0), 0, state.counters);
}

// The argument is in percent.
void identifyHidden(benchmark::State& state) {
  for ([[maybe_unused]] auto once : state)
    measureScans(thousandParts(), 0, 0.0005F, 0.01F * state.range(0), state.counters);
}

// With the default settings, so indexing is for `search` too.
void identifyGrowth(benchmark::State& state) {
  benchmark::UserCounters& figures = state.counters;
  for ([[maybe_unused]] auto once : state) {
    std::optional<PartLibrary> library;
    figures["index_ms"] =
        wallMilliseconds([&] { library.emplace(state.range(0), RecognizerOptions()); }) /
        static_cast<double>(state.range(0));
    figures["index_MiB"] = peakMebibytes();
    hashFile(library->path());  // Into the page cache, so that the disk takes no part.
    const Shape scan = noisyScan(makePart(0).mesh, 0, 0.0005F, 0).cloud;
    const Recognizer recognizer(library->path());
    figures["open_and_ask_ms"] = wallMilliseconds([&] { recognizer.identify(scan); });
    measureScans(recognizer, 0, 0.0005F, 0, figures);
    benchmark::UserCounters unknown;  // Of the same families. Every match is a wrong one.
    measureScans(recognizer, kFirstUnstoredPart, 0.0005F, 0, unknown);
    figures["unknown_ms"] = unknown["mean_ms"];
    figures["unknown_matched"] = unknown["wrong"];
    figures["peak_MiB"] = peakMebibytes();
  }
}

BENCHMARK(identifyNoise)->Arg(250)->Arg(500)->Arg(1000)->Arg(2000)->Arg(4000)->Iterations(1);
BENCHMARK(identifyHidden)->DenseRange(0, 80, 20)->Iterations(1);
BENCHMARK(identifyGrowth)->Arg(100)->Arg(1000)->Arg(5000)->Arg(20'000)->Iterations(1);

}  // namespace
}  // namespace shapeseek
