// Fits the networks that decide, on generated data alone. docs/training.md has the method.

#include <CLI/CLI.hpp>

#include <fstream>
#include <map>
#include <print>
#include <ranges>

#include "color_examples.h"
#include "common/joined.h"
#include "cut_out_examples.h"
#include "fitting.h"
#include "scene_examples.h"

namespace shapeseek::train {
namespace {

struct Job {
  std::string task;
  std::filesystem::path folder;
  std::uint64_t seed = 0;
  std::size_t families = 450;
  std::size_t draws = 0;

  // The search goes on until its network is satisfied, so the examples depend on the network. A
  // first one, fitted to a few examples, leads the search for the rest.
  std::array<std::size_t, 2> rounds(std::size_t first_one_in) const {
    return {draws / first_one_in, draws - draws / first_one_in};
  }
};

Network fitAndTell(const std::vector<Example>& examples, const FitOptions& options,
                   Random& random) {
  Network network = fit(examples, options, random.bits());
  std::println("{} examples; {}", examples.size(), heldOutFigures(network, examples));
  std::fflush(stdout);
  return network;
}

void write(const Network& network, const Job& job, const std::string& name) {
  std::ofstream file(job.folder / name);
  file.exceptions(std::ios::failbit | std::ios::badbit);
  std::println(file, "// Written by: shapeseek_train {} --seed {} --families {} --draws {}",
               job.task, job.seed, job.families, job.draws);
  for (const auto line : network.numbers() | std::views::chunk(10))
    std::println(file, "{},", joined(line, ", ", "{:.5g}"));
}

void trainForCutOuts(const Job& job) {
  Random random(job.seed);
  const Catalogue catalogue(job.families, 0, random.bits());
  Network network;
  std::vector<Example> examples;
  for (const std::size_t draws : job.rounds(8)) {
    // The few examples of the first round suit a smaller network.
    const FitOptions options =
        examples.empty() ? FitOptions() : FitOptions{.width = 48, .epochs = 30};
    examples.append_range(cutOutExamples(catalogue, network, draws, random.bits()));
    network = fitAndTell(examples, options, random);
  }
  write(network, job, "cut_out.inc");
}

void trainForDamage(const Job& job) {
  Random random(job.seed);
  const Catalogue catalogue(job.families, 0.1F, random.bits());
  const std::vector<Example> examples = damageExamples(catalogue, job.draws, random.bits());
  write(fitAndTell(examples, {.width = 24, .epochs = 40, .input_noise = 0.3F}, random), job,
        "damage.inc");
}

void trainForColors(const Job& job) {
  Random random(job.seed);
  const Catalogue catalogue(job.families / 4 + 1, 0, random.bits());
  write(fitAndTell(colorExamples(catalogue, job.draws, random.bits()),
                   {.width = 24, .epochs = 8, .batch = 128, .input_noise = 0.2F}, random),
        job, "color.inc");
}

void trainForScenes(const Job& job) {
  Random random(job.seed);
  const Catalogue catalogue(job.families, 0.25F, random.bits());
  SceneNetworks networks;
  networks.regions =
      fitAndTell(regionExamples(catalogue, job.draws / 6, random.bits()),
                 {.width = 16, .epochs = 8, .batch = 256, .input_noise = 0.4F}, random);
  std::vector<Example> examples;
  std::vector<SearchedScene> scenes;
  for (const std::size_t draws : job.rounds(16)) {
    scenes = searchScenes(catalogue, networks, draws, random.bits());
    for (SearchedScene& scene : scenes)
      examples.append_range(std::exchange(scene.alone, {}));
    networks.sightings = fitAndTell(
        examples, {.width = 48, .epochs = 20, .batch = 256, .input_noise = 0.7F}, random);
  }
  networks.contests = fitAndTell(contestExamples(catalogue, scenes, networks.sightings),
                                 {.width = 24, .input_noise = 0.3F}, random);
  write(networks.regions, job, "region.inc");
  write(networks.sightings, job, "sighting.inc");
  write(networks.contests, job, "contest.inc");
}

}  // namespace
}  // namespace shapeseek::train

int main(int argc, char** argv) try {
  namespace train = shapeseek::train;
  const std::map<std::string, std::pair<void (*)(const train::Job&), std::size_t>> tasks{
      {"cut-out", {train::trainForCutOuts, 14'000}},
      {"damage", {train::trainForDamage, 8000}},
      {"scene", {train::trainForScenes, 2800}},
      {"color", {train::trainForColors, 700}}};
  train::Job job;
  CLI::App app("Fits the networks of shapeseek's decision to generated data");
  app.add_option("TASK", job.task)->required()->check(CLI::IsMember(tasks));
  app.add_option("FOLDER", job.folder, "For the weights, such as src/decision/weights")
      ->required()
      ->check(CLI::ExistingDirectory);
  app.add_option("--seed", job.seed)->capture_default_str();
  app.add_option("--families", job.families, "Of generated objects")
      ->capture_default_str()
      ->check(CLI::PositiveNumber);
  app.add_option("--draws", job.draws, "Scans or scenes (default: 14000, 8000, 2800 or 700)")
      ->check(CLI::Range(64, 10'000'000));
  CLI11_PARSE(app, argc, argv);

  const auto [run, draws] = tasks.at(job.task);
  job.draws = job.draws > 0 ? job.draws : draws;
  run(job);
  return 0;
} catch (const std::exception& error) {
  std::println(stderr, "shapeseek_train: {}", error.what());
  return 1;
}
