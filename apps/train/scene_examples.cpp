#include "scene_examples.h"

#include "decision/scene_decision.h"
#include "decision/scene_inputs.h"
#include "decision/scene_meter.h"
#include "detection/scene_search.h"
#include "scenes.h"

namespace shapeseek::train {
namespace {

// Whether the region lies mostly on the object, and covers enough of it to propose its pose.
bool isGoodPart(const SceneRegion& region, const Sighting& object) {
  const std::vector<std::size_t> sample = spreadIndices(region.pixels.size(), 48);
  const float purity =
      static_cast<float>(std::ranges::count_if(
          sample,
          [&](std::size_t i) {
            return object.footprint.at(region.pixels[i], region.level).sight == Sight::kConfirmed;
          })) /
      static_cast<float>(sample.size());
  const auto area = static_cast<float>(region.pixels.size() << 2 * region.level);
  return purity > 0.65F &&
         purity * area > 0.25F * object.confirmed_area / object.measures.all.confirmed;
}

SearchedScene searchScene(const Catalogue& catalogue, const SceneNetworks& networks,
                          bool is_held_out, Random& random) {
  const std::optional<DrawnScene> scene = drawScene(catalogue, random);
  if (!scene)
    return {};
  const Identifier::Stages& stages = catalogue.identifier().stages();
  const Deadline never({}, {});
  std::vector<Sighting> sightings =
      ViewSearch(stages, scene->view, scene->admitted, networks, never).run();
  SearchedScene searched{{}, {}, scene->truths, is_held_out};
  std::ranges::copy_if(sightings, std::back_inserter(searched.sightings),
                       [](const Sighting& one) { return one.log_odds > kLeastLogOdds - 2; });

  // Right sightings are few, so those that the search missed are added.
  const RegionSearch search(stages, scene->view, networks.sightings);
  for (const Truth& truth : scene->truths) {
    std::optional<Sighting> own =
        scene->admitted[truth.placed.model] ? search.verify(truth.placed) : std::nullopt;
    if (own && own->measures.all.confirmed > 0.3F)
      addSighting(std::move(*own), stages.models, sightings);
  }
  // A well calibrated camera is simulated more truly than one with systematic errors.
  const float doubt = scene->is_biased ? 1 : 0.35F;
  for (const Sighting& one : sightings) {
    searched.alone.push_back({inputsOf(one),
                              {isRight(one.hypothesis, searched.truths, stages.models)},
                              is_held_out,
                              doubt});
  }
  return searched;
}

}  // namespace

std::vector<Example> regionExamples(const Catalogue& catalogue, std::size_t count,
                                    std::uint64_t seed) {
  const StoredModels& models = catalogue.identifier().stages().models;
  return collect(count, seed, [&](std::size_t i, Random& random) {
    std::vector<Example> examples;
    const std::optional<DrawnScene> scene = drawScene(catalogue, random);
    if (!scene)
      return examples;
    std::vector<Sighting> objects;
    for (const Truth& truth : scene->truths) {
      if (auto one = measureInScene(scene->view, truth.placed, *models.dense(truth.placed.model)))
        objects.push_back(std::move(*one));
    }
    for (const SceneRegion& region : regionsOf(scene->view)) {
      examples.push_back(
          {inputsOf(scene->view, region),
           {std::ranges::any_of(objects, std::bind_front(isGoodPart, std::cref(region)))},
           i % kHeldOutOneIn == 0});
    }
    return examples;
  });
}

std::vector<SearchedScene> searchScenes(const Catalogue& catalogue, const SceneNetworks& networks,
                                        std::size_t count, std::uint64_t seed) {
  return collect(count, seed, [&](std::size_t i, Random& random) {
    return std::vector{searchScene(catalogue, networks, i % kHeldOutOneIn == 0, random)};
  });
}

std::vector<Example> contestExamples(const Catalogue& catalogue,
                                     const std::vector<SearchedScene>& scenes,
                                     const Network& network) {
  return collect(scenes.size(), 0, [&](std::size_t i, Random& /*random*/) {
    std::vector<Sighting> sightings = scenes[i].sightings;
    for (Sighting& one : sightings)
      judgeAlone(one, network);
    std::vector<Example> examples;
    for (const Contest& contest : holdContests(sightings, {})) {
      Example& example = examples.emplace_back(contest.inputs);
      example.is_held_out = scenes[i].is_held_out;
      for (const Sighting& one : contest.entries) {
        example.is_right.push_back(
            isRight(one.hypothesis, scenes[i].truths, catalogue.identifier().stages().models));
      }
    }
    return examples;
  });
}

}  // namespace shapeseek::train
