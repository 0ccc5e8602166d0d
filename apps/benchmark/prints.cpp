// Whether colour tells cartons of one size apart, and their sides.
#include <shapeseek/synthetic/prints.h>

#include <benchmark/benchmark.h>

#include "support.h"
#include "synthetic/solids.h"

namespace shapeseek {
namespace {

// The training has one lamp. These are two, a warm and a cold one, from opposite sides.
Lighting mixedLighting(Random& random) {
  Lighting lighting = Lighting::drawn(random);
  const Eigen::Vector3f first = lighting.lamps[0].direction;
  const float exposure = lighting.ambient.mean() + lighting.lamps[0].power.mean();
  lighting.lamps = {
      {first, exposure * Eigen::Array3f(0.9F, 0.55F, 0.25F)},
      {{-first.x(), first.y(), first.z()}, exposure * Eigen::Array3f(0.3F, 0.5F, 0.8F)}};
  lighting.ambient = exposure * Eigen::Array3f(0.15F, 0.22F, 0.15F);
  return lighting;
}

Shape cutOut(Scene scene) {
  for (std::size_t i = 0; i < scene.labels.size(); ++i) {
    if (scene.labels[i] == 0)
      scene.cloud.points[i].setConstant(NAN);
  }
  return scene.cloud;
}

struct PrintTally {
  void add(const Recognition& result, bool is_sure, const std::string& name, const Scene& scene) {
    const bool is_right =
        result.model == name && result.scan_from_model &&
        result.scan_from_model->linear().isApprox(scene.objects[0].scene_from_model.linear(), 0.1);
    first += is_right ? 1 : 0;
    (is_right ? sure : wrong) += is_sure ? 1 : 0;
  }

  void report(const std::string& task, double views, benchmark::State& state) const {
    state.counters[task + "_first"] = first / views;
    state.counters[task + "_sure"] = sure / views;
    state.counters[task + "_wrong"] = wrong / views;
  }

  double first = 0, sure = 0, wrong = 0;
};

// Libraries of five cartons, each seen twice, alone on a table. A result is right if it names the
// carton and has it the right way round.
void tellPrints(benchmark::State& state, bool are_flavours) {
  constexpr std::size_t kLibraries = 10;
  constexpr std::size_t kCartons = 5;
  PrintTally detected;
  PrintTally identified;
  while (state.KeepRunning()) {
    for (std::uint64_t seed = 0; seed < kLibraries; ++seed) {
      Random random(seed, 1);
      const double width = random.uniform(0.045F, 0.075F);
      const double depth = random.uniform(0.02F, 0.035F);
      const Shape box =
          synthetic::extrude({{-width, -depth}, {width, -depth}, {width, depth}, {-width, depth}},
                             {}, 0, random.uniform(0.17F, 0.24F));
      std::vector<NewModel> cartons;
      cartons.reserve(kCartons);
      for (std::uint64_t i = 0; i < kCartons; ++i)
        cartons.push_back(
            {std::to_string(i), printed(box, 100 * seed + (are_flavours ? 0 : i), i)});
      RecognizerOptions options;
      options.tasks = Tasks::kIdentify;
      Recognizer recognizer(Database(), options);
      recognizer.addModels(cartons);
      for (std::size_t view = 0; view < 2 * kCartons; ++view) {
        const NewModel& carton = cartons[view % kCartons];
        SceneOptions table;
        table.seed = random.bits();
        Scene scene = makeScene({carton.shape}, table);
        illuminate(scene, {carton.shape}, mixedLighting(random), random.bits());
        const Identification answer = recognizer.identify(cutOut(scene));
        identified.add(answer.results.at(0), answer.match, carton.name, scene);
        const Detections objects = recognizer.detect(scene.cloud);
        if (!objects.results.empty())
          detected.add(objects.results[0], objects.results[0].rivals.empty(), carton.name, scene);
      }
    }
  }
  detected.report("detect", 2 * kLibraries * kCartons, state);
  identified.report("identify", 2 * kLibraries * kCartons, state);
}
BENCHMARK_CAPTURE(tellPrints, designs, false)->Iterations(1);
BENCHMARK_CAPTURE(tellPrints, flavours, true)->Iterations(1);

}  // namespace
}  // namespace shapeseek
