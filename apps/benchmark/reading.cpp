#include <shapeseek/common/random.h>
#include <shapeseek/io/shape_file.h>

#include <benchmark/benchmark.h>
#include <unistd.h>

namespace shapeseek {
namespace {

// Random points and, for a mesh, twice as many triangles, as a closed surface has.
void readFile(benchmark::State& state, const std::string& extension, bool ascii, bool is_mesh) {
  const auto count = static_cast<std::uint32_t>(state.range(0));
  Random random(0);
  Shape shape;
  for (std::uint32_t i = 0; i < count; ++i)
    shape.points.push_back(random.direction());
  for (std::uint32_t i = 0; is_mesh && i < 2 * count; ++i)
    shape.triangles.push_back({i / 2, (i / 2 + 1) % count, (i / 2 + 2 + i % 2) % count});
  const auto path = std::filesystem::temp_directory_path() /
                    ("shapeseek-benchmark-" + std::to_string(getpid()) + extension);
  writeShape(path, shape, {{}, ascii});
  for ([[maybe_unused]] auto iteration : state)
    benchmark::DoNotOptimize(readShape(path));
  std::filesystem::remove(path);
}

void cloudSizes(benchmark::internal::Benchmark* cases) {
  cases->Arg(4'000)->Arg(1'000'000)->Arg(10'000'000)->Unit(benchmark::kMillisecond);
}

void meshSizes(benchmark::internal::Benchmark* cases) {
  cases->Arg(3'500)->Arg(500'000)->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(readFile, pcd, ".pcd", false, false)->Apply(cloudSizes);
BENCHMARK_CAPTURE(readFile, pcd_text, ".pcd", true, false)->Apply(cloudSizes);
BENCHMARK_CAPTURE(readFile, ply, ".ply", false, false)->Apply(cloudSizes);
BENCHMARK_CAPTURE(readFile, csv, ".csv", true, false)->Apply(cloudSizes);
BENCHMARK_CAPTURE(readFile, ply_mesh, ".ply", false, true)->Apply(meshSizes);
BENCHMARK_CAPTURE(readFile, off_mesh, ".off", true, true)->Apply(meshSizes);
BENCHMARK_CAPTURE(readFile, obj_mesh, ".obj", true, true)->Apply(meshSizes);
BENCHMARK_CAPTURE(readFile, stl_mesh, ".stl", false, true)->Apply(meshSizes);

}  // namespace
}  // namespace shapeseek
