// `match` on generated shapes whose true correspondences are known. Each iteration is another pair.

#include <shapeseek/geometry/virtual_scanner.h>
#include <shapeseek/recognition/recognizer.h>
#include <shapeseek/search/matcher.h>
#include <shapeseek/synthetic/parts.h>

#include <benchmark/benchmark.h>

namespace shapeseek {
namespace {

constexpr std::size_t kMatchedPairs = 24;
constexpr double kRightWithin = 0.05;  // Of the diagonal of the second shape's box.

enum class Pairing { kBent, kRemeshed, kScanned };

struct KnownPair {
  Shape first;
  Shape second;
  std::function<bool(const Correspondence&)> is_right;
};

Shape bentFigure(std::size_t member, std::uint64_t bend) {
  return makePart("figure", member, {32, false, bend}).mesh;
}

// A point off the surface moves as its nearest vertex does.
KnownPair bentPair(std::size_t number) {
  const Shape first = bentFigure(number, 1);
  const Shape second = bentFigure(number, 2);
  const Pose pose = Random(number).pose(1);
  const auto is_right = [=, tolerance = kRightWithin * boundingBox(second).diagonal().norm()](
                            const Correspondence& pair) {
    std::size_t nearest = 0;
    for (std::size_t i = 0; i < first.points.size(); ++i) {
      if ((first.position(i) - pair.first).norm() < (first.position(nearest) - pair.first).norm())
        nearest = i;
    }
    const Eigen::Vector3d truth = second.position(nearest) + pair.first - first.position(nearest);
    return (pose.inverse() * pair.second / 2 - truth).norm() < tolerance;
  };
  return {first, transformed(second, pose, 2), is_right};
}

// Of the families without a symmetry, whose correspondences are unique.
KnownPair rigidPair(std::size_t number, Pairing pairing) {
  const char* family = std::array{"bracket", "lever", "housing"}[number % 3];
  KnownPair pair{{}, makePart(family, number).mesh, {}};
  Pose pose = Random(number).pose(1);
  const double scale = pairing == Pairing::kScanned ? 1 : 2;
  if (pairing == Pairing::kScanned) {
    ScanOptions view;
    view.seed = number;
    view.faults.noise = 3e-4F;
    const VirtualScan scan = scanShape(pair.second, view);
    std::tie(pair.first, pose) = std::pair(scan.cloud, scan.scan_from_model);
  } else {
    pair.first = transformed(makePart(family, number, {20}).mesh, pose, scale);
  }
  pair.is_right = [=, tolerance = kRightWithin * boundingBox(pair.second).diagonal().norm()](
                      const Correspondence& found) {
    return (pose.inverse() * found.first / scale - found.second).norm() < tolerance;
  };
  return pair;
}

// Each figure in four other bends.
Matcher expandingMatcher(const std::string& method) {
  RecognizerOptions options;
  options.method = makeMethod(method);
  options.tasks = Tasks::kSearch;
  std::vector<NewModel> models;
  models.reserve(4 * kMatchedPairs);
  for (std::size_t i = 0; i < 4 * kMatchedPairs; ++i)
    models.push_back({std::to_string(i), bentFigure(i / 4, 3 + i % 4)});
  Recognizer recognizer(Database(), options);
  recognizer.addModels(models);
  return Matcher(recognizer.cascades()->searcher());
}

void match(benchmark::State& state, const std::string& method, Pairing pairing, bool expands) {
  const Matcher matcher = expands ? expandingMatcher(method) : Matcher(makeMethod(method));
  std::size_t number = 0;
  double found = 0;
  double right = 0;
  for ([[maybe_unused]] auto iteration : state) {
    state.PauseTiming();
    const KnownPair pair =
        pairing == Pairing::kBent ? bentPair(number) : rigidPair(number, pairing);
    ++number;
    state.ResumeTiming();
    const std::vector<Correspondence> pairs =
        matcher.match(pair.first, pair.second).correspondences;
    state.PauseTiming();
    found += pairs.size();
    right += std::count_if(pairs.begin(), pairs.end(), pair.is_right);
    state.ResumeTiming();
  }
  state.counters["found"] = found / number;
  state.counters["right"] = right / number;
}

void matchedPairs(benchmark::internal::Benchmark* cases) {
  cases->Iterations(kMatchedPairs)->MeasureProcessCPUTime()->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(match, default_bent, "default", Pairing::kBent, false)->Apply(matchedPairs);
BENCHMARK_CAPTURE(match, default_expanded, "default", Pairing::kBent, true)->Apply(matchedPairs);
BENCHMARK_CAPTURE(match, default_remeshed, "default", Pairing::kRemeshed, false)
    ->Apply(matchedPairs);
BENCHMARK_CAPTURE(match, default_scanned, "default", Pairing::kScanned, false)->Apply(matchedPairs);
BENCHMARK_CAPTURE(match, knopp_bent, "knopp", Pairing::kBent, false)->Apply(matchedPairs);
BENCHMARK_CAPTURE(match, knopp_expanded, "knopp", Pairing::kBent, true)->Apply(matchedPairs);
BENCHMARK_CAPTURE(match, knopp_remeshed, "knopp", Pairing::kRemeshed, false)->Apply(matchedPairs);
BENCHMARK_CAPTURE(match, knopp_scanned, "knopp", Pairing::kScanned, false)->Apply(matchedPairs);

}  // namespace
}  // namespace shapeseek
