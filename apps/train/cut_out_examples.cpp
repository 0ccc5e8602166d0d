#include "cut_out_examples.h"

#include <shapeseek/common/error.h>

#include <algorithm>
#include <ranges>

#include "bench.h"
#include "decision/decision.h"
#include "decision/pose_meter.h"
#include "identification/readings.h"

namespace shapeseek::train {
namespace {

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

// What is known of a capture.
struct Facts {
  const Item* item;  // What it shows, or null if that is not stored.
  bool is_biased;
  bool is_damaged = false;
};

enum class Subject : std::uint8_t { kIdentity, kDamage };

// It has no rows if there is nothing to learn.
Example exampleOf(Subject subject, Reading& reading, const Capture& capture, const Facts& facts,
                  const StoredModels& models) {
  constexpr float kLeastProbability = 0.15F;  // Less is never asked whether it differs.
  // A part of another length fits its model anywhere between its ends.
  constexpr float kDamagedLeeway = 0.12F;  // In radii.
  std::vector<Truth> truths;
  if (facts.item != nullptr) {
    const Scan& scan = reading.scan;
    const Hypothesis placed =
        models.hypothesisOf({facts.item->name, capture.scan_from_model}, *scan.shape);
    const std::shared_ptr<const DenseModel> model = models.dense(placed.model);
    float leeway = facts.is_damaged ? kDamagedLeeway * model->radius() : 0;
    if (facts.is_biased) {
      leeway = std::max(PoseMeter(scan, {}).measure(placed, *model).leeway,
                        kBiasedLeeway * model->radius());
    }
    truths.push_back({placed, leeway});
  }
  const std::vector<VerifiedHypothesis>& verified = reading.found.verified;
  std::vector<bool> is_right;
  is_right.reserve(verified.size());
  for (const VerifiedHypothesis& one : verified)
    is_right.push_back(isRight(one.hypothesis, truths, models));
  if (subject == Subject::kIdentity)
    return {inputsOf(verified), is_right};
  if (verified.empty() || !is_right[0] || verified[0].probability < kLeastProbability)
    return {};
  return {reading.examine(models), {facts.is_damaged}};
}

std::vector<Reading> readingsOf(const Capture& capture, const IdentifyOptions& options,
                                const Identifier::Stages& stages, const Network& network) try {
  return searchReadings(stages, capture.cloud, options, {{}, {}}, network);
} catch (const InputError&) {
  return {};  // It was hidden, or seen edge-on.
}

// Draws one scan of an item, and asks it among a few databases.
class Trial {
 public:
  Trial(Subject subject, const Catalogue& catalogue, const Item& item, const Network& network,
        Random& random)
      : subject_(subject), catalogue_(catalogue), item_(item), network_(network), random_(random) {}

  std::vector<Example> run() && {
    constexpr float kByHand = 0.3F;  // Of the items with exact models.
    if (item_.is_exact && random_.uniform() < (subject_ == Subject::kDamage ? 2 : 1) * kByHand)
      onBench();
    else
      underCamera();
    return std::move(examples_);
  }

 private:
  void onBench() {
    const bool is_damaged = random_.uniform() < 0.45F;
    const Capture capture = captureByHand(item_, is_damaged, random_);
    Use use = drawUse(false, random_);
    use.any_scale = false;
    use.is_also_unknown = random_.uniform() < 0.5F;
    askBoth(capture, {&item_, false, is_damaged}, use, Random(random_.bits()));
  }

  void underCamera() {
    // Exact models under well calibrated sensors are what tells near siblings apart.
    const bool is_biased = random_.uniform() < (item_.is_exact ? 0.3F : 0.92F);
    const bool is_noise = random_.uniform() < 0.04F;
    const bool is_broken = !is_biased && !is_noise && random_.uniform() < 0.02F;
    const Capture capture = is_noise    ? Capture{drawNoise(random_), Pose::Identity()}
                            : is_broken ? photograph(brokenObject(item_, random_), false)
                                        : photograph(item_.object, is_biased);
    const Use use = drawUse(is_biased, random_);
    const Random of_database(random_.bits());
    askBoth(capture, {is_noise ? nullptr : &item_, is_biased, is_broken}, use, of_database);
    // Another part, so not the right model. If that leads all the same, it differs from it, unless
    // a sensor's bias could have caused as much.
    const bool differs = subject_ == Subject::kDamage && !is_biased;
    if (const auto other = drawNearMiss(item_, is_biased, random_); other && !use.any_scale)
      ask(photograph(*other, is_biased), {differs ? &item_ : nullptr, is_biased, differs}, use,
          true, of_database);
  }

  Capture photograph(const Shape& object, bool is_biased) {
    return captureCutOut(object, is_biased, catalogue_.items(), random_);
  }

  void askBoth(const Capture& capture, const Facts& facts, const Use& use,
               const Random& of_database) {
    ask(capture, facts, use, true, of_database);
    if (use.is_also_unknown)
      ask(capture, {nullptr, facts.is_biased}, use, false, of_database);
  }

  void ask(const Capture& capture, const Facts& facts, const Use& use, bool is_item_stored,
           const Random& of_database) {
    constexpr float kModelsForDamage = 30;  // More take longer, and do not tell of damage.
    if (subject_ == Subject::kDamage && facts.item == nullptr)
      return;
    const float models =
        subject_ == Subject::kDamage ? std::min(use.models, kModelsForDamage) : use.models;
    const std::vector<const Item*> own{&item_};
    const std::vector<const Item*> none;
    IdentifyOptions options;
    options.any_scale = use.any_scale;
    options.filter =
        catalogue_.drawDatabase(is_item_stored ? own : none, is_item_stored ? none : own, models,
                                use.sibling_chance, 1, of_database);
    const Identifier::Stages& stages = catalogue_.identifier().stages();
    for (Reading& reading : readingsOf(capture, options, stages, network_)) {
      Example example = exampleOf(subject_, reading, capture, facts, stages.models);
      example.is_held_out = item_.family % kHeldOutOneIn == 0;
      if (!example.is_right.empty())
        examples_.push_back(std::move(example));
    }
  }

  Subject subject_;
  const Catalogue& catalogue_;
  const Item& item_;
  const Network& network_;
  Random& random_;
  std::vector<Example> examples_;
};

// An item's scans follow each other, so that its model and its siblings stay in the caches.
std::vector<Example> runTrials(Subject subject, const Catalogue& catalogue, const Network& network,
                               std::size_t count, std::uint64_t seed) {
  return collect(count, seed, [&](std::size_t i, Random& random) {
    const std::vector<Item>& items = catalogue.items();
    return Trial(subject, catalogue, items[i * items.size() / count], network, random).run();
  });
}

}  // namespace

std::vector<Example> cutOutExamples(const Catalogue& catalogue, const Network& network,
                                    std::size_t count, std::uint64_t seed) {
  return runTrials(Subject::kIdentity, catalogue, network, count, seed);
}

std::vector<Example> damageExamples(const Catalogue& catalogue, std::size_t count,
                                    std::uint64_t seed) {
  return runTrials(Subject::kDamage, catalogue, cutOutNetwork(), count, seed);
}

}  // namespace shapeseek::train
