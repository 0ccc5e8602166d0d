// Fits the networks that decide, on generated data alone. docs/training.md has the method.

#include <CLI/CLI.hpp>

#include <fstream>
#include <print>
#include <ranges>

#include "common/joined.h"
#include "fitting.h"

namespace shapeseek::train {
namespace {

// The cascade searches until its network is satisfied, so the examples depend on the network. A
// first one, fitted to a few examples, leads the search for the rest.
Network train(const auto& examples_of, std::size_t families, std::size_t count,
              std::uint64_t seed) {
  Random random(seed);
  const Catalogue catalogue(families, random.bits());
  std::println("{} models", catalogue.items().size());
  Network network;
  std::vector<Example> examples;
  for (const std::size_t draws : {count / 8, count - count / 8}) {
    examples.append_range(examples_of(catalogue, network, draws, random.bits()));
    network = fit(examples, random.bits());
    std::println("{} examples; {}", examples.size(), heldOutFigures(network, examples));
    std::fflush(stdout);
  }
  return network;
}

void write(const Network& network, const std::string& command, const std::string& path) {
  std::ofstream file(path);
  file.exceptions(std::ios::failbit | std::ios::badbit);
  std::println(file, "// Written by: {}", command);
  for (const auto line : network.numbers() | std::views::chunk(10))
    std::println(file, "{},", joined(line, ", ", "{:.5g}"));
}

}  // namespace
}  // namespace shapeseek::train

int main(int argc, char** argv) try {
  namespace train = shapeseek::train;
  std::string task;
  std::string output;
  std::uint64_t seed = 0;
  std::size_t families = 450;
  std::size_t draws = 0;
  CLI::App app("Fits a network of shapeseek's decision to generated data");
  app.add_option("TASK", task)->required()->check(CLI::IsMember({"cut-out", "scene"}));
  app.add_option("OUTPUT", output, "A file for src/decision/weights")->required();
  app.add_option("--seed", seed)->capture_default_str();
  app.add_option("--families", families, "Of generated objects")
      ->capture_default_str()
      ->check(CLI::PositiveNumber);
  app.add_option("--draws", draws, "Scans or scenes (default: 10000 or 1200)")
      ->check(CLI::Range(64, 10'000'000));
  CLI11_PARSE(app, argc, argv);

  const bool is_scene = task == "scene";
  if (draws == 0)
    draws = is_scene ? 1200 : 10'000;
  train::write(
      train::train(is_scene ? train::sceneExamples : train::cutOutExamples, families, draws, seed),
      std::format("shapeseek_train {} --seed {} --families {} --draws {}", task, seed, families,
                  draws),
      output);
  return 0;
} catch (const std::exception& error) {
  std::println(stderr, "shapeseek_train: {}", error.what());
  return 1;
}
