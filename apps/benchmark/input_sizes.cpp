// Each job on the smallest and the largest inputs. The counters are wall times in milliseconds.
#include <shapeseek/search/classifier.h>
#include <shapeseek/search/matcher.h>
#include <shapeseek/synthetic/scenes.h>

#include <benchmark/benchmark.h>

#include "support.h"

namespace shapeseek {
namespace {

constexpr std::size_t kSizedParts = 100;

// Each triangle as four, until there are about so many. Twelve make the part's box.
Shape meshOfSize(Shape mesh, std::size_t triangles) {
  if (triangles == 12) {
    const Eigen::AlignedBox3f box = boundingBox(mesh).cast<float>();
    mesh = Shape();
    for (int i = 0; i < 8; ++i)
      mesh.points.push_back(box.corner(static_cast<Eigen::AlignedBox3f::CornerType>(i)));
    mesh.triangles = {{0, 2, 1}, {1, 2, 3}, {4, 5, 6}, {5, 7, 6}, {0, 1, 4}, {1, 5, 4},
                      {2, 6, 3}, {3, 6, 7}, {0, 4, 2}, {2, 4, 6}, {1, 3, 5}, {3, 7, 5}};
  }
  for (std::size_t i = 0; mesh.triangles.size() + 3 <= triangles; ++i) {
    const auto [a, b, c] = mesh.triangles[i];
    const auto ab = static_cast<std::uint32_t>(mesh.points.size());
    for (const auto& [from, to] : {std::pair(a, b), std::pair(b, c), std::pair(c, a)})
      mesh.points.push_back(((mesh.points[from] + mesh.points[to]) / 2).eval());
    mesh.triangles[i] = {ab, ab + 1, ab + 2};
    mesh.triangles.insert(mesh.triangles.end(),
                          {{a, ab, ab + 2}, {ab, b, ab + 1}, {ab + 2, ab + 1, c}});
  }
  return mesh;
}

Shape scanOfSize(const Shape& mesh, std::size_t points) {
  ScanOptions view;
  view.faults.noise = 0.0003F;
  const double share =
      static_cast<double>(points) / static_cast<double>(scanShape(mesh, view).cloud.points.size());
  view.pixels = static_cast<int>(std::ceil(view.pixels * std::sqrt(share)));
  return scanShape(mesh, view).cloud;
}

// The second call, since the first also opens the index.
template <typename Job>
double warmMilliseconds(const Job& job) {
  job();
  return wallMilliseconds(job);
}

// The argument counts the points of a scan or, if negative, the triangles of a mesh.
void inputSize(benchmark::State& state, const std::string& method) {
  const Shape part = makePart("lever", 0).mesh;
  const Shape input =
      state.range(0) < 0 ? meshOfSize(part, -state.range(0)) : scanOfSize(part, state.range(0));
  RecognizerOptions options;
  options.method = makeMethod(method);
  const PartLibrary library(kSizedParts, options);
  Recognizer recognizer(library.path());
  Labels labels;
  for (const ModelInfo& model : recognizer.models())
    labels[model.name] = model.name.substr(0, model.name.find('-'));
  const Classifier classifier(recognizer.cascades()->searcher(), labels);
  const Matcher matcher(*options.method);

  benchmark::UserCounters& times = state.counters;
  for ([[maybe_unused]] auto once : state) {
    times["identify"] = warmMilliseconds([&] { recognizer.identify(input); });
    times["detect"] = warmMilliseconds([&] { recognizer.detect(input); });
    times["search"] = warmMilliseconds([&] { recognizer.search(input); });
    times["classify"] = warmMilliseconds([&] { classifier.classify(input); });
    times["match"] = wallMilliseconds([&] { matcher.match(part, input); });
    times["add"] = wallMilliseconds([&] { recognizer.addModel("input", input); });
    times["export"] = wallMilliseconds([&] { recognizer.model("input"); });
  }
}

void smallAndLarge(benchmark::internal::Benchmark* cases) {
  cases->Arg(200)->Arg(10'000)->Arg(5'000'000)->Arg(-12)->Arg(-2'000'000)->Iterations(1);
}

BENCHMARK_CAPTURE(inputSize, default, "default")->Apply(smallAndLarge);
BENCHMARK_CAPTURE(inputSize, li_godil, "li-godil")->Apply(smallAndLarge);
BENCHMARK_CAPTURE(inputSize, knopp, "knopp")->Apply(smallAndLarge);

}  // namespace
}  // namespace shapeseek
