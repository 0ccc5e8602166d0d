// Identification's first stage alone, up to a million models.
#include <shapeseek/geometry/scan.h>
#include <shapeseek/geometry/virtual_scanner.h>

#include <benchmark/benchmark.h>

#include <set>

#include "identification/multiscale.h"
#include "support.h"

namespace shapeseek {
namespace {

constexpr std::size_t kDescribedParts = 1000;

// Copies of the described parts' words. A million whole models would not fit in memory, so they
// keep only the words that the query has: a query reads no others.
class RepeatedWords : public Collection {
 public:
  RepeatedWords(const multiscale::Codebook& codebook, const std::vector<WordList>& query,
                std::size_t count)
      : models_(count), records_(kDescribedParts) {
    std::set<std::pair<int, std::uint32_t>> asked;
    for (const WordList& list : query) {
      for (const std::uint32_t word : list.words)
        asked.emplace(list.level, word);
    }
    parallelFor(kDescribedParts, [&](std::size_t part) {
      const Surfels surfels = multiscale::sampleModel(makePart(part).mesh);
      std::vector<WordList> lists;
      for (const multiscale::Support& support : multiscale::supportsOfModel(surfels)) {
        const WordList all = multiscale::describe(surfels, support, codebook, 1).list;
        WordList kept{all.level, {}, {}};
        for (std::size_t i = 0; i < all.words.size(); ++i) {
          if (asked.count({all.level, all.words[i]}) > 0) {
            kept.words.push_back(all.words[i]);
            kept.codes.push_back(all.codes[i]);
          }
        }
        if (!kept.words.empty())
          lists.push_back(std::move(kept));
      }
      records_[part] = InvertedFile::pack(lists, "");
    });
  }

  const std::vector<ModelInfo>& models() const override { return models_; }
  Shape geometry(std::size_t model) const override {
    return makePart(model % kDescribedParts).mesh;
  }
  Bytes sharedRecord(std::string_view /*kind*/) const override { return {}; }

  Bytes record(std::size_t model, std::string_view kind) const override {
    return records_[model % kDescribedParts].at(std::string(kind));
  }

  void forEachRecord(
      std::string_view kind,
      const std::function<void(std::size_t, std::string_view)>& visit) const override {
    for (std::size_t model = 0; model < models_.size(); ++model)
      visit(model, record(model, kind));
  }

 private:
  std::vector<ModelInfo> models_;
  std::vector<Records> records_;
};

// Each feature has one word, since in so large a database the first has enough entries.
void identifyFirstStage(benchmark::State& state) {
  const auto codebook = multiscale::Codebook::learn(
      {kDescribedParts, [](std::size_t i) { return makePart(i).mesh; }});
  const Surfels scan = makeScan(scanShape(makePart("bracket", 0).mesh).cloud).surfels;
  std::vector<WordList> query;
  for (const multiscale::Support& support : multiscale::supportsOfScan(scan))
    query.push_back(multiscale::describe(scan, support, codebook, 1).list);
  const RepeatedWords models(codebook, query, state.range(0));
  const InvertedFile words(models, "", codebook.vocabulary.size());
  const std::vector<bool> admitted(models.models().size(), true);
  for ([[maybe_unused]] auto step : state) {
    parallelFor(query.size(), [&](std::size_t i) {
      benchmark::DoNotOptimize(words.votes(query[i], query[i].level, admitted));
    });
  }
}

BENCHMARK(identifyFirstStage)
    ->Arg(100'000)
    ->Arg(1'000'000)
    ->Iterations(3)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace shapeseek
