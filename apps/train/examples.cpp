#include "examples.h"

#include <shapeseek/common/error.h>
#include <shapeseek/common/parallel.h>

#include <algorithm>
#include <ranges>

#include "captures.h"
#include "decision/decision.h"
#include "decision/pose_meter.h"
#include "identification/cut_out_search.h"
#include "identification/scene_search.h"
#include "registration/rival_poses.h"

namespace shapeseek::train {
namespace {

constexpr std::size_t kHeldOutOneIn = 8;
// In radii. A sensor with systematic errors cannot place a model more closely.
constexpr float kBiasedLeeway = 0.12F;

struct Truth {
  Hypothesis placed;
  float leeway;  // As for isSamePlace().
};

Example exampleOf(std::span<const VerifiedHypothesis> verified, std::span<const Truth> truths,
                  const StoredModels& models, bool is_held_out) {
  Example example{inputsOf(verified), {}, is_held_out};
  for (const VerifiedHypothesis& one : verified) {
    example.is_right.push_back(std::ranges::any_of(truths, [&](const Truth& truth) {
      return truth.placed.model == one.hypothesis.model &&
             isSamePlace(truth.placed, one.hypothesis.model_from_scan,
                         *models.dense(truth.placed.model), truth.leeway);
    }));
  }
  return example;
}

// Each draw has random numbers of its own, so the examples do not depend on the threads.
std::vector<Example> collect(std::size_t count, std::uint64_t seed, const auto& draw) {
  std::vector<std::vector<Example>> drawn(count);
  parallelFor(count, [&](std::size_t i) {
    Random random(seed, i);
    withThreads(1, [&] { drawn[i] = draw(i, random); });
  });
  auto examples = drawn | std::views::join | std::views::as_rvalue | std::ranges::to<std::vector>();
  std::erase_if(examples, [](const Example& example) { return example.is_right.empty(); });
  return examples;
}

// A few points at random, which are nothing.
Shape drawNoise(Random& random) {
  Shape cloud;
  const Eigen::Vector3f sides =
      random.logUniform(0.005F, 0.05F) *
      Eigen::Vector3f{1, random.uniform(0.5F, 1), random.uniform(0.5F, 1)};
  cloud.points.resize(static_cast<std::size_t>(random.logUniform(30, 400)));
  for (Eigen::Vector3f& point : cloud.points)
    point = sides.cwiseProduct(Eigen::Vector3f{random.normal(), random.normal(), random.normal()});
  return cloud;
}

// What a scan is sought among.
struct Use {
  float models;
  float sibling_chance;
  bool is_also_unknown;  // Whether the scan is asked a second time, without its model.
};

// The larger a library, the likelier a part has near siblings in it. Those who must tell them
// apart buy well calibrated sensors; a robot's camera meets few parts that are not stored.
Use drawUse(bool is_biased, Random& random) {
  const bool is_tiny = random.uniform() < 0.12F;
  const float share = random.uniform();
  const float largeness = is_tiny ? 0 : share * (is_biased ? 0.85F : 1);
  return {.models = 20 * (is_tiny ? share * share : std::pow(50.F, largeness)),
          .sibling_chance = is_biased ? 0.05F + 0.3F * largeness : 0.25F + 0.9F * largeness,
          .is_also_unknown = random.uniform() < (is_biased ? 0.25F : 0.55F + 0.55F * largeness)};
}

std::vector<Example> drawCutOut(const Catalogue& catalogue, const Item& item,
                                const Network& network, Random& random) {
  const Identifier::Stages& stages = catalogue.identifier().stages();
  const bool is_noise = random.uniform() < 0.015F;
  Capture capture = captureCutOut(item, catalogue.items(), random);
  if (is_noise)
    capture.cloud = drawNoise(random);
  Scan scan;
  try {
    scan = makeScan(capture.cloud);
  } catch (const InputError&) {
    return {};  // It was hidden, or seen edge-on.
  }
  Truth truth{stages.models.hypothesisOf({item.name, capture.scan_from_model}, *scan.shape), 0};
  if (capture.is_biased) {
    const std::shared_ptr<const DenseModel> model = stages.models.dense(truth.placed.model);
    truth.leeway = std::max(PoseMeter::ofCutOut(scan, 1).measure(truth.placed, *model).leeway,
                            kBiasedLeeway * model->radius());
  }

  const auto [models, sibling_chance, is_also_unknown] = drawUse(capture.is_biased, random);
  std::vector<Example> examples;
  const Random of_database(random.bits());
  for (const bool is_stored : {true, false}) {
    if (!is_stored && !is_also_unknown)
      break;
    IdentifyOptions options;
    Random same = of_database;
    options.filter = is_stored ? catalogue.drawDatabase({&item}, {}, models, sibling_chance, same)
                               : catalogue.drawDatabase({}, {&item}, models, sibling_chance, same);
    examples.push_back(exampleOf(searchCutOut(stages, scan, options, {{}, {}}, network).verified,
                                 std::span(&truth, is_noise ? 0 : 1), stages.models,
                                 item.family % kHeldOutOneIn == 0));
  }
  return examples;
}

std::vector<Example> drawScene(const Catalogue& catalogue, const Network& network, bool is_held_out,
                               Random& random) {
  using enum SceneLayout;
  constexpr std::array kLayouts{kTable, kCrowdedTable, kCrowdedTable, kCrowdedTable,
                                kHeap,  kHeap,         kHand};
  SceneOptions scene_options;
  scene_options.layout = kLayouts[random.below(kLayouts.size())];
  scene_options.seed = random.bits();
  const bool is_biased = random.uniform() < 0.65F;
  scene_options.faults = drawFaults(is_biased, 0.0013F, random);
  scene_options.faults.ring_step = 1;

  std::vector<const Item*> shown;
  std::vector<const Item*> stored;
  std::vector<const Item*> unknown;
  for (std::size_t count = scene_options.layout == kHand ? 1 : 4 + random.below(6); count > 0;
       --count) {
    // As in cut-outs, rough models mostly go with poor sensors.
    const auto any = [&] { return &catalogue.items()[random.below(catalogue.items().size())]; };
    const Item* first = any();
    shown.push_back(first->is_exact == is_biased ? any() : first);
    (random.uniform() < 0.87F ? stored : unknown).push_back(shown.back());
  }
  Scene scene = makeScene(
      shown | std::views::transform(&Item::object) | std::ranges::to<std::vector>(), scene_options);
  const Pose motion = deliver(scene.cloud, 0.003F, random);

  const Identifier::Stages& stages = catalogue.identifier().stages();
  DetectOptions options;
  const float fewest = random.uniform() < 0.1F ? 1 : 20;
  const float models = random.logUniform(fewest, 150);
  options.filter = catalogue.drawDatabase(stored, unknown, models, 0.12F, random);
  const SceneResult found = searchScene(stages, scene.cloud, options, {{}, {}}, network);
  std::vector<Truth> truths;
  for (const auto& [item, object] : std::views::zip(shown, scene.objects)) {
    const Hypothesis placed = stages.models.hypothesisOf(
        {item->name, motion * object.scene_from_model}, found.surface.shape);
    truths.push_back({placed, (is_biased ? kBiasedLeeway : 0.045F) *
                                  stages.models.dense(placed.model)->radius()});
  }
  std::vector<Example> examples;
  for (const Candidate& candidate : found.candidates)
    examples.push_back(exampleOf(candidate.verified, truths, stages.models, is_held_out));
  return examples;
}

}  // namespace

std::vector<Example> cutOutExamples(const Catalogue& catalogue, const Network& network,
                                    std::size_t count, std::uint64_t seed) {
  // An item's scans follow each other, so that its model and its siblings stay in the caches.
  return collect(count, seed, [&](std::size_t i, Random& random) {
    const std::vector<Item>& items = catalogue.items();
    return drawCutOut(catalogue, items[i * items.size() / count], network, random);
  });
}

std::vector<Example> sceneExamples(const Catalogue& catalogue, const Network& network,
                                   std::size_t count, std::uint64_t seed) {
  return collect(count, seed, [&](std::size_t i, Random& random) {
    return drawScene(catalogue, network, i % kHeldOutOneIn == 0, random);
  });
}

}  // namespace shapeseek::train
