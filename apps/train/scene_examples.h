#pragma once

#include "catalogue.h"
#include "decision/network.h"
#include "decision/sighting.h"
#include "examples.h"

namespace shapeseek::train {

// What the search came to in one generated scene.
struct SearchedScene {
  std::vector<Sighting> sightings;  // Without those that can never come to anything.
  std::vector<Example> alone;       // One for each of all the sightings.
  std::vector<Truth> truths;
  bool is_held_out = false;
};

// The regions of `count` scenes. One is right if it is a good part of an object.
std::vector<Example> regionExamples(const Catalogue& catalogue, std::size_t count,
                                    std::uint64_t seed);

// Draws `count` scenes, in which some objects are unknown, and searches them under `networks`.
std::vector<SearchedScene> searchScenes(const Catalogue& catalogue, const SceneNetworks& networks,
                                        std::size_t count, std::uint64_t seed);

// The contests of the scenes, when their sightings are judged by `network`.
std::vector<Example> contestExamples(const Catalogue& catalogue,
                                     const std::vector<SearchedScene>& scenes,
                                     const Network& network);

}  // namespace shapeseek::train
