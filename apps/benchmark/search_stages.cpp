#include <shapeseek/common/parallel.h>
#include <shapeseek/common/random.h>
#include <shapeseek/geometry/virtual_scanner.h>
#include <shapeseek/recognition/recognizer.h>
#include <shapeseek/search/searcher.h>
#include <shapeseek/shortlist/cosine_index.h>
#include <shapeseek/synthetic/parts.h>

#include <benchmark/benchmark.h>

namespace shapeseek {
namespace {

// A thousand generated parts, and each stage's input for a part that is not among them.
struct SearchStages {
  std::shared_ptr<const Searcher> searcher = indexParts();
  Shape shape;
  Surface surface;
  Query query;
  Scores scores;

  explicit SearchStages(bool is_scan)
      : shape(is_scan ? scanShape(makePart(90'000).mesh).cloud : makePart(90'000).mesh),
        surface(makeSurface(shape, searcher->method().surface)),
        query(searcher->describe(shape)),
        scores(searcher->gallery().scores(query)) {}

  static std::shared_ptr<const Searcher> indexParts() {
    static const auto indexed = [] {
      std::vector<NewModel> models;
      models.reserve(1000);
      for (std::size_t number = 0; number < 1000; ++number)
        models.push_back({std::to_string(number), makePart(number).mesh});
      RecognizerOptions options;
      options.tasks = Tasks::kSearch;
      Recognizer recognizer(Database(), options);
      recognizer.addModels(models);
      return recognizer.cascades()->searcher();
    }();
    return indexed;
  }

  Features describe(std::size_t number) const {
    const Channel channel = searcher->method().storedChannels().at(number);
    const bool is_special = query.comparison.partial && channel.partial_describer;
    return (is_special ? channel.partial_describer : channel.describer)->describe(surface);
  }
};

template <typename Stage>
void timeOnOneThread(benchmark::State& state, const Stage& stage) {
  withThreads(1, [&] {
    for ([[maybe_unused]] auto iteration : state)
      benchmark::DoNotOptimize(stage());
  });
}

void searchSurface(benchmark::State& state) {
  const SearchStages in(state.range(0) != 0);
  timeOnOneThread(state, [&] { return makeSurface(in.shape, in.searcher->method().surface); });
}

void searchDescribe(benchmark::State& state, std::size_t channel) {
  const SearchStages in(state.range(0) != 0);
  timeOnOneThread(state, [&] { return in.describe(channel); });
}

void searchEncode(benchmark::State& state, std::size_t channel) {
  const SearchStages in(state.range(0) != 0);
  const Features features = in.describe(channel);
  timeOnOneThread(state, [&] { return in.searcher->encoder(channel).encode(features); });
}

void searchShortlist(benchmark::State& state) {
  const SearchStages in(state.range(0) != 0);
  timeOnOneThread(state, [&] { return in.searcher->gallery().scores(in.query); });
}

void searchVerify(benchmark::State& state) {
  const SearchStages in(state.range(0) != 0);
  timeOnOneThread(state, [&] {
    return in.searcher->method().verifier->verify(in.query, in.scores, in.searcher->gallery());
  });
}

void searchExpand(benchmark::State& state) {
  const SearchStages in(state.range(0) != 0);
  timeOnOneThread(state, [&] {
    return in.searcher->method().expansion->expand(in.query, in.scores, {}, in.searcher->gallery());
  });
}

// The first stage of a scan's search, over random signatures of the default size. A few hundred
// different records stand for all, and each model's signs are in memory of their own.
void searchFirstStage(benchmark::State& state) {
  const CosineIndexing indexing;
  Random random(0);
  Signature query(1, 8192);
  std::vector<Bytes> records;
  std::vector<Bytes> sketches;
  while (records.size() < 499) {
    std::generate_n(query.row(0), query.cols(), [&] { return random.normal(); });
    records.push_back(indexing.pack(query));
    sketches.push_back(indexing.sketch(records.back()));
  }
  Indexing::Store store;
  store.models = state.range(0);
  store.record = [&](std::size_t model) { return records[model % records.size()]; };
  store.sketches = [&](const auto& visit) {
    for (std::size_t model = 0; model < store.models; ++model)
      visit(model, sketches[model % sketches.size()]);
  };
  const SignatureIndex::ConstPtr index = indexing.openLazily(store);
  index->scores(query, {});
  timeOnOneThread(state, [&] { return index->scores(query, {}); });
  state.SetBytesProcessed(state.iterations() * store.models * sketches[0].size());
}

void wholeAndScan(benchmark::internal::Benchmark* cases) {
  cases->ArgName("scan")->Arg(0)->Arg(1)->Unit(benchmark::kMillisecond);
}

BENCHMARK(searchSurface)->Apply(wholeAndScan);
BENCHMARK_CAPTURE(searchDescribe, pairs, 0)->Apply(wholeAndScan);
BENCHMARK_CAPTURE(searchDescribe, views, 1)->Apply(wholeAndScan);
BENCHMARK_CAPTURE(searchEncode, pairs, 0)->Apply(wholeAndScan);
BENCHMARK_CAPTURE(searchEncode, views, 1)->Apply(wholeAndScan);
BENCHMARK_CAPTURE(searchEncode, sides, 2)->Apply(wholeAndScan);
BENCHMARK(searchShortlist)->Apply(wholeAndScan);
BENCHMARK(searchVerify)->Apply(wholeAndScan);
BENCHMARK(searchExpand)->Apply(wholeAndScan);
BENCHMARK(searchFirstStage)->Arg(20'000)->Arg(1'000'000)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace shapeseek
