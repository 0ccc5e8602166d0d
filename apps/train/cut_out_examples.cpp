#include "cut_out_examples.h"

#include <shapeseek/common/error.h>

#include <algorithm>
#include <ranges>

#include "captures.h"
#include "decision/decision.h"
#include "decision/pose_meter.h"
#include "identification/cut_out_search.h"

namespace shapeseek::train {
namespace {

Example exampleOf(std::span<const VerifiedHypothesis> verified, std::span<const Truth> truths,
                  const StoredModels& models) {
  Example example{inputsOf(verified), {}};
  for (const VerifiedHypothesis& one : verified) {
    example.is_right.push_back(isRight(one.hypothesis, truths, models));
  }
  return example;
}

// A few points at random, which are nothing.
Shape drawNoise(Random& random) {
  Shape cloud;
  const Eigen::Vector3f sides =
      random.logUniform(0.005F, 0.05F) *
      Eigen::Vector3f{1, random.uniform(0.5F, 1), random.uniform(0.5F, 1)};
  cloud.points.resize(static_cast<std::size_t>(random.logUniform(25, 300)));
  for (Eigen::Vector3f& point : cloud.points)
    point = sides.cwiseProduct(Eigen::Vector3f{random.normal(), random.normal(), random.normal()});
  return cloud;
}

// What a scan is sought among.
struct Use {
  float models;
  float sibling_chance;
  bool is_also_unknown;  // Whether the scan is asked a second time, without its model.
  bool any_scale;
};

// The larger a library, the likelier a part has near siblings in it. Those who must tell them
// apart buy well calibrated sensors; a robot's camera meets few parts that are not stored.
Use drawUse(bool is_biased, Random& random) {
  const bool any_scale = random.uniform() < 0.09F;
  const bool is_tiny = random.uniform() < (any_scale ? 0.5F : 0.12F);
  const float share = random.uniform();
  const float largeness = is_tiny ? 0 : share * (is_biased ? 0.85F : 1);
  return {.models = 20 * (is_tiny ? share * share : std::pow(50.F, largeness)),
          .sibling_chance = is_biased ? 0.05F + 0.3F * largeness : 0.25F + 0.9F * largeness,
          .is_also_unknown = random.uniform() < (is_biased ? 0.25F : 0.55F + 0.55F * largeness),
          .any_scale = any_scale};
}

// Another part that differs from the item only in its size, or in one hole. Among all unknown
// objects these are too rare to learn from.
std::optional<Shape> drawNearMiss(const Item& item, bool is_biased, Random& random) {
  if (!is_biased && item.drilled && random.uniform() < 0.7F)
    return item.drilled;
  if (random.uniform() > (is_biased ? 0.06F : 0.3F))
    return std::nullopt;
  const float change = is_biased ? random.uniform(0.09F, 0.2F) : random.logUniform(0.035F, 0.13F);
  return transformed(item.object, Pose::Identity(),
                     random.uniform() < 0.5F ? 1 - change : 1 + change);
}

// `item` is what the capture shows, or null if that is no item.
Example searchFor(const Capture& capture, const Item* item, bool is_biased,
                  const IdentifyOptions& options, const Identifier::Stages& stages,
                  const Network& network) try {
  const Scan scan = makeScan(capture.cloud);
  std::vector<Truth> truths;
  if (item != nullptr) {
    const Hypothesis placed =
        stages.models.hypothesisOf({item->name, capture.scan_from_model}, *scan.shape);
    const std::shared_ptr<const DenseModel> model = stages.models.dense(placed.model);
    truths.push_back({placed, is_biased
                                  ? std::max(PoseMeter(scan, {}).measure(placed, *model).leeway,
                                             kBiasedLeeway * model->radius())
                                  : 0});
  }
  return exampleOf(searchCutOut(stages, scan, options, {{}, {}}, network).verified, truths,
                   stages.models);
} catch (const InputError&) {
  return {};  // It was hidden, or seen edge-on.
}

std::vector<Example> drawCutOut(const Catalogue& catalogue, const Item& item,
                                const Network& network, Random& random) {
  // Exact models under well calibrated sensors are what tells near siblings apart.
  const bool is_biased = random.uniform() < (item.is_exact ? 0.35F : 0.92F);
  const bool is_noise = random.uniform() < 0.04F;
  const Capture capture = is_noise
                              ? Capture{drawNoise(random), Pose::Identity()}
                              : captureCutOut(item.object, is_biased, catalogue.items(), random);
  const Use use = drawUse(is_biased, random);
  const Random of_database(random.bits());
  IdentifyOptions options;
  options.any_scale = use.any_scale;
  std::vector<Example> examples;
  const auto ask = [&](const Capture& scan, const Item* shown) {
    examples.push_back(
        searchFor(scan, shown, is_biased, options, catalogue.identifier().stages(), network));
    examples.back().is_held_out = item.family % kHeldOutOneIn == 0;
  };

  options.filter =
      catalogue.drawDatabase({&item}, {}, use.models, use.sibling_chance, 1, of_database);
  ask(capture, is_noise ? nullptr : &item);
  if (const auto other = drawNearMiss(item, is_biased, random); other && !use.any_scale)
    ask(captureCutOut(*other, is_biased, catalogue.items(), random), nullptr);
  if (use.is_also_unknown) {
    options.filter =
        catalogue.drawDatabase({}, {&item}, use.models, use.sibling_chance, 1, of_database);
    ask(capture, nullptr);
  }
  return examples;
}

}  // namespace

std::vector<Example> cutOutExamples(const Catalogue& catalogue, const Network& network,
                                    std::size_t count, std::uint64_t seed) {
  // An item's scans follow each other, so that its model and its siblings stay in the caches.
  std::vector<Example> examples = collect(count, seed, [&](std::size_t i, Random& random) {
    const std::vector<Item>& items = catalogue.items();
    return drawCutOut(catalogue, items[i * items.size() / count], network, random);
  });
  std::erase_if(examples, [](const Example& example) { return example.is_right.empty(); });
  return examples;
}

}  // namespace shapeseek::train
