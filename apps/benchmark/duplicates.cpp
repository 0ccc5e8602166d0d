#include <shapeseek/common/random.h>
#include <shapeseek/recognition/recognizer.h>
#include <shapeseek/search/duplicate_finder.h>
#include <shapeseek/synthetic/parts.h>

#include <benchmark/benchmark.h>

namespace shapeseek {
namespace {

// Each part, and each of its decoys, in a random pose. Two in three come a second time, in another
// pose and mostly another mesh. The extra hole goes where a mesh has most room, so those
// parts keep their mesh. The metadata says which are the same.
std::vector<NewModel> partsWithDecoys(std::size_t first, std::size_t count) {
  std::vector<NewModel> models;
  for (std::size_t number = first; number < first + count; ++number) {
    Random random(number);
    const auto add = [&](const std::string& kind, bool is_drilled, bool is_mirrored, double scale) {
      const int other_mesh = std::array{32, 16, 24, 48, 64}[random.below(5)];
      const std::size_t copies = random.below(3) == 0 ? 1 : 2;
      for (std::size_t copy = 0; copy < copies; ++copy) {
        const Part part = makePart(number, {copy == 0 || is_drilled ? 32 : other_mesh, is_drilled});
        models.push_back(
            {part.name + kind + "-" + std::to_string(copy),
             transformed(is_mirrored ? mirrored(part.mesh) : part.mesh, random.pose(1), scale),
             {{"part", part.name + kind}}});
      }
    };
    const PartFamily& family = kPartFamilies[number % kPartFamilies.size()];
    add("", false, false, 1);
    add("-rescaled", false, false, random.uniform(1.02F, 1.1F));
    if (family.is_chiral)
      add("-mirrored", false, true, 1);
    if (family.can_be_drilled)
      add("-drilled", true, false, 1);
  }
  return models;
}

template <typename Model>
double countSamePairs(const std::vector<Model>& models) {
  std::map<std::string, std::size_t> seen;
  std::size_t pairs = 0;
  for (const Model& model : models)
    pairs += seen[model.metadata.at("part")]++;
  return static_cast<double>(pairs);
}

// Precision and recall are of pairs.
void findDuplicates(benchmark::State& state) {
  const std::vector<NewModel> models = partsWithDecoys(5000, state.range(0));
  RecognizerOptions options;
  options.tasks = Tasks::kSearch;
  Recognizer recognizer(Database(), options);
  recognizer.addModels(models);
  const DuplicateFinder finder(recognizer.cascades()->searcher());
  std::vector<DuplicateGroup> groups;
  for ([[maybe_unused]] auto iteration : state)
    groups = finder.find();
  double right = 0;
  double reported = 0;
  for (const DuplicateGroup& group : groups) {
    right += countSamePairs(group);
    reported += static_cast<double>(group.size() * (group.size() - 1)) / 2;
  }
  state.counters["models"] = static_cast<double>(models.size());
  state.counters["precision"] = right / reported;
  state.counters["recall"] = right / countSamePairs(models);
}

BENCHMARK(findDuplicates)
    ->Arg(100)
    ->Arg(1000)
    ->Iterations(1)
    ->MeasureProcessCPUTime()
    ->Unit(benchmark::kSecond);

}  // namespace
}  // namespace shapeseek
