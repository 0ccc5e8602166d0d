#include <shapeseek/synthetic/prints.h>

#include <ranges>

#include "detection/scenes.h"
#include "support/solids.h"

namespace shapeseek::test {
namespace {

NamedScene litScene(const std::vector<NewModel>& placed, std::uint64_t seed) {
  SceneOptions options;
  options.seed = seed;
  NamedScene scene(placed, options);
  Random random(seed);
  illuminate(scene,
             placed | std::views::transform(&NewModel::shape) | std::ranges::to<std::vector>(),
             Lighting::drawn(random));
  return scene;
}

TEST(Prints, TellCartonsOfOneSizeApartAndTheirSides) {
  std::vector<NewModel> cartons(4);
  for (std::uint64_t i = 0; i < cartons.size(); ++i)
    cartons[i] = {std::to_string(i), printed(boxMesh(0.12F, 0.06F, 0.2F), i)};
  const Library library(cartons);
  for (std::size_t i = 0; i < cartons.size(); ++i) {
    NamedScene scene = litScene({cartons[i]}, i);
    const auto expect_right = [&](const Recognition& result) {
      EXPECT_EQ(result.model, cartons[i].name);
      EXPECT_TRUE(result.scan_from_model.value().isApprox(scene.objects[0].scene_from_model, 0.05));
      EXPECT_TRUE(result.symmetries.empty());
    };
    const Detection object = library.detect(scene.cloud).results.at(0);
    expect_right(object);
    EXPECT_TRUE(object.rivals.empty());

    for (std::size_t k = 0; k < scene.labels.size(); ++k)
      scene.cloud.points[k] *= scene.labels[k] > 0 ? 1 : NAN;
    const Identification answer = library.identify(scene.cloud);
    EXPECT_TRUE(answer.match);
    expect_right(answer.results.at(0));
    scene.cloud.colors = {};
    EXPECT_TRUE(library.identify(scene.cloud).ambiguous);
  }
}

TEST(Prints, ArbitraryOnesTakeNothingAwayAndNoneChangeNothing) {
  std::vector<NewModel> models = parts(0, 6);
  const Library plain(models);
  std::vector<NewModel> real = models;
  for (std::size_t i = 0; i < models.size(); ++i) {
    models[i].shape = printed(models[i].shape, i);
    real[i].shape = printed(real[i].shape, 100 + i);
  }
  const Library colored(models);
  NamedScene scene = litScene(real, 0);
  const auto probabilities = [&](const Library& library) {
    const Detections answer = library.detect(scene.cloud);
    scene.expectFound(library, answer);
    std::map<std::string, double> of_models;
    for (const Detection& result : answer.results)
      of_models[result.model] = result.probability;
    return of_models;
  };
  const std::map<std::string, double> by_shape = probabilities(plain);
  const std::map<std::string, double> by_both = probabilities(colored);
  for (const auto& [model, probability] : by_shape)
    EXPECT_GE(by_both.at(model), probability - 1e-6) << model;
  scene.cloud.colors = {};
  EXPECT_EQ(probabilities(colored), by_shape);
}

}  // namespace
}  // namespace shapeseek::test
