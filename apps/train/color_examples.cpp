#include "color_examples.h"

#include <shapeseek/synthetic/prints.h>

#include "decision/color_meter.h"
#include "geometry/measured_points.h"
#include "identification/identifier_stages.h"
#include "registration/model_view.h"

namespace shapeseek::train {
namespace {

constexpr std::size_t kLightsPerScene = 4;

// Many things are of one colour, or have only a faint print.
Shape faded(Shape mesh, Random random) {
  const float contrast = std::clamp(random.uniform(-0.5F, 2), 0.F, 1.F);
  const Eigen::Array3f ground = valuesOf(mesh.texels[random.below(mesh.texels.size())].color);
  for (Texel& texel : mesh.texels)
    texel.color = roundColor(ground + contrast * (valuesOf(texel.color) - ground));
  return mesh;
}

// A model's colours were recorded under some light too.
Paint paintOf(Shape mesh, Random& random) {
  const Eigen::Array3f gains =
      random.uniform(0.75F, 1.1F) *
      (0.06F * Eigen::Array3f{random.normal(), random.normal(), random.normal()}).exp();
  for (Texel& texel : mesh.texels)
    texel.color = roundColor(gains * valuesOf(texel.color));
  return Paint::of(mesh).thickened();
}

Alignment drawPoseError(float gauge, Random& random) {
  const float error = random.logUniform(0.01F, 0.12F);
  return {Eigen::AngleAxisf(error, random.direction()).matrix(),
          error * gauge * random.direction()};
}

}  // namespace

std::vector<Example> colorExamples(const Catalogue& catalogue, std::size_t count,
                                   std::uint64_t seed) {
  const StoredModels& models = catalogue.identifier().stages().models;
  return collect(count, seed, [&](std::size_t i, Random& random) {
    const Item* item = nullptr;
    for (int attempt = 0; attempt < 4 && (item == nullptr || !item->is_package); ++attempt)
      item = &catalogue.items()[random.below(catalogue.items().size())];
    const auto make = [&](std::uint64_t design, std::uint64_t flavour) {
      return faded(printed(item->object, design, flavour), Random(design, 0));
    };
    const std::uint64_t design = random.bits();
    const std::vector object{make(design, 0)};
    const Paint own = paintOf(object[0], random);
    const Paint sibling = paintOf(make(design, 1), random);
    const std::array others{paintOf(make(random.bits(), 0), random),
                            paintOf(make(random.bits(), 0), random)};
    SceneOptions options;
    options.camera = {320, 240, 300, 300, 159.5F, 119.5F};
    options.pixels = random.logUniform(70, 200);
    options.seed = random.bits();
    Scene scene = makeScene(object, options);

    std::vector<Example> examples;
    for (std::size_t light = 0; light < kLightsPerScene; ++light) {
      illuminate(scene, object, Lighting::drawn(random), random.bits());
      Shape colored = workingColors(scene.cloud, Eigen::Vector3d::Zero(), scene.labels.size());
      Assessment placed;
      placed.hypothesis =
          models.hypothesisOf({item->name, scene.objects[0].scene_from_model}, colored);
      Alignment& pose = placed.hypothesis.model_from_scan;
      const float gauge = gaugeOf(placed.hypothesis.surface->surfels());
      // Something may hide a part of it.
      const Eigen::Hyperplane<float, 3> edge(random.direction(), random.uniform(0, 2) * gauge);
      for (Eigen::Vector3f& point : colored.points)
        point *= edge.signedDistance(pose * point) > 0 ? 1 : 0;
      pose = drawPoseError(gauge, random) * pose;
      placed.tolerance = random.uniform(0.08F, 0.16F) * gauge;
      const std::shared_ptr<const DenseModel> model = models.dense(placed.hypothesis.model);
      const ColorMeter meter(colored, placed, *model);
      const std::vector<Alignment> turns = allTurns(models.nearSymmetries(placed.hypothesis.model));
      const auto add = [&](const Paint& paint, const Alignment& turn, bool is_right) {
        examples.push_back({meter.inputsOf(paint, turn), {is_right}, i % kHeldOutOneIn == 0});
      };
      // A flavour is rarely the alternative, but the network must rank it below the right print.
      for (int kind = 0; kind < 8 && meter.hasColor(); ++kind) {
        const Alignment turn = turns.empty() ? Alignment() : turns[random.below(turns.size())];
        add(own, {}, true);
        if (kind == 0 && Eigen::AngleAxisf(turn.rotation).angle() > 0.5F)
          add(own, turn, false);
        else if (kind == 1 && light == 0)
          add(sibling, {}, false);
        else
          add(others[kind % 2], kind > 3 ? turn : Alignment(), false);
      }
    }
    return examples;
  });
}

}  // namespace shapeseek::train
