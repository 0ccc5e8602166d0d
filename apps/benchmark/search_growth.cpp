#include <shapeseek/evaluation/ranking_measures.h>
#include <shapeseek/geometry/virtual_scanner.h>
#include <shapeseek/recognition/recognizer.h>
#include <shapeseek/search/searcher.h>
#include <shapeseek/shortlist/cosine_index.h>
#include <shapeseek/synthetic/parts.h>

#include <benchmark/benchmark.h>

#include "support.h"

namespace shapeseek {
namespace {

constexpr std::size_t kGrowthQueries = 100;

// A generated part's name ends in its number.
std::size_t numberOf(const std::string& name) {
  return std::stoul(name.substr(name.find('-') + 1));
}

// Query i is of family i % 10.
void measureQueries(const Searcher& searcher, bool as_scans, benchmark::UserCounters& figures) {
  Method exact_method = searcher.method();
  for (Channel& channel : exact_method.channels)
    channel.indexing = std::make_shared<CosineIndexing>(CosineIndexOptions{~std::size_t{0}});
  const Searcher exact({Collection::ConstPtr(), &searcher.models()}, exact_method);
  const std::vector<ModelInfo>& models = searcher.models().models();
  const std::string kind = as_scans ? "scan_" : "whole_";
  for (std::size_t i = 0; i < kGrowthQueries; ++i) {
    ScanOptions view;
    view.seed = i;
    const Shape part = transformed(makePart(kFirstUnstoredPart + i).mesh, Random(i).pose());
    const Shape shape = as_scans ? scanShape(part, view).cloud : part;
    figures[kind + "ms"] += cpuMilliseconds([&] { searcher.search(shape); }) / kGrowthQueries;

    const Query query = searcher.describe(shape);
    std::vector<bool> is_right;
    for (const std::size_t model : bestModels(searcher.rank(query).scores, models.size()))
      is_right.push_back(numberOf(models[model].name) % 10 == i % 10);
    figures[kind + "mAP"] +=
        measureRanking(is_right, models.size() / 10).average_precision / kGrowthQueries;
    const Ranking found = bestModels(searcher.gallery().scores(query), 10);
    for (const std::size_t model : bestModels(exact.gallery().scores(query), 10))
      figures[kind + "recall"] +=
          0.1 * std::count(found.begin(), found.end(), model) / kGrowthQueries;
  }
}

// The share of stored parts that rank first for a turned and scaled copy with another mesh.
double shareOfCopiesFirst(const Searcher& searcher) {
  double first = 0;
  for (std::size_t i = 0; i < kGrowthQueries; ++i) {
    const Shape copy = transformed(makePart(i, {24}).mesh, Random(i).pose(1), 2.5);
    first += numberOf(searcher.search(copy).results[0].model) == i ? 1 : 0;
  }
  return first / kGrowthQueries;
}

// Times are of CPU. `recall` is that of the first stage's first ten, against exact cosines.
void searchGrowth(benchmark::State& state) {
  const auto count = static_cast<std::size_t>(state.range(0));
  benchmark::UserCounters& figures = state.counters;
  std::optional<PartLibrary> library;
  for ([[maybe_unused]] auto iteration : state)
    figures["index_ms"] = cpuMilliseconds([&] { library.emplace(count, Tasks::kSearch); }) / count;
  figures["index_MiB"] = peakMebibytes();
  const std::filesystem::path& path = library->path();

  const Shape extra = makePart(2 * kFirstUnstoredPart).mesh;
  figures["open_and_ask_ms"] = cpuMilliseconds([&] { Recognizer(path).search(extra); });
  figures["add_ms"] = cpuMilliseconds([&] { Recognizer(path).addModel("extra", extra); });
  figures["remove_ms"] = cpuMilliseconds([&] { Recognizer(path).removeModels({"extra"}); });
  const auto searcher = Recognizer(path).cascades()->searcher();
  measureQueries(*searcher, false, figures);
  measureQueries(*searcher, true, figures);
  figures["copy_first"] = shareOfCopiesFirst(*searcher);
  figures["graph_ms"] =
      cpuMilliseconds([&] { searcher->method().expansion->relate(searcher->gallery(), {}); }) /
      count;
}

BENCHMARK(searchGrowth)
    ->Arg(1'000)
    ->Arg(5'000)
    ->Arg(20'000)
    ->Iterations(1)
    ->Unit(benchmark::kSecond);

}  // namespace
}  // namespace shapeseek
