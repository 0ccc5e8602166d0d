// Our spin images against PCL's, on one thread, through the same calls: the same points, normals,
// basis points, support and 9 x 17 bins. Each time includes building the search structure.

#include <shapeseek/common/parallel.h>
#include <shapeseek/features/feature_estimation.h>
#include <shapeseek/synthetic/parts.h>

#include <benchmark/benchmark.h>
#include <pcl/features/spin_image.h>

#include <numeric>

namespace shapeseek {
namespace {

using SpinHistogram = pcl::Histogram<153>;

template <typename Make>
void timeSpinImages(benchmark::State& state, const Make& make) {
  const Surface surface =
      makeSurface(makePart("housing", 0).mesh, {static_cast<std::size_t>(state.range(0))});
  Shape shape;
  shape.points = surface.points;
  const auto cloud = toPointCloud<pcl::PointXYZ>(shape).makeShared();
  const auto normals = std::make_shared<pcl::PointCloud<pcl::Normal>>();
  for (const Eigen::Vector3f& normal : surface.normals)
    normals->emplace_back(normal.x(), normal.y(), normal.z());
  const auto basis = std::make_shared<pcl::Indices>(state.range(1));
  std::iota(basis->begin(), basis->end(), 0);
  withThreads(1, [&] {
    for ([[maybe_unused]] auto iteration : state) {
      auto estimator = make(surface.radius * static_cast<float>(state.range(2)) / 100);
      estimator.setInputCloud(cloud);
      estimator.setInputNormals(normals);
      estimator.setIndices(basis);
      pcl::PointCloud<SpinHistogram> images;
      estimator.compute(images);
      benchmark::DoNotOptimize(images);
    }
  });
}

void spinImagesOfShapeseek(benchmark::State& state) {
  timeSpinImages(state, [](float support) {
    return SpinImageEstimation<pcl::PointXYZ>({0, 0, support, 9, 17});
  });
}

void spinImagesOfPcl(benchmark::State& state) {
  timeSpinImages(state, [](float support) {
    pcl::SpinImageEstimation<pcl::PointXYZ, pcl::Normal, SpinHistogram> estimator(8);
    estimator.setRadiusSearch(support * std::sqrt(2.));
    return estimator;
  });
}

void spinCases(benchmark::internal::Benchmark* cases) {
  cases->ArgNames({"points", "basis", "support_percent"})->Unit(benchmark::kMillisecond);
  cases->Args({4'000, 500, 40})->Args({50'000, 500, 40})->Args({50'000, 10'000, 10});
}

BENCHMARK(spinImagesOfShapeseek)->Apply(spinCases);
BENCHMARK(spinImagesOfPcl)->Apply(spinCases);

}  // namespace
}  // namespace shapeseek
