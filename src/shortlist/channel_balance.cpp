#include <shapeseek/common/parallel.h>
#include <shapeseek/common/random.h>
#include <shapeseek/shortlist/channel_balance.h>

#include <algorithm>
#include <cmath>

namespace shapeseek {
namespace {

constexpr std::size_t kCohesionNeighbours = 10;
// The models whose neighbourhoods are measured. More steady the weights.
constexpr std::size_t kCohesionAnchors = 192;
// Cohesions differ by a quarter where accuracies differ by half, hence so high a power.
constexpr float kCohesionPower = 5;

}  // namespace

float cohesion(const SignatureIndex& index, std::size_t models) {
  std::vector<Ranking> neighbours(models);
  const auto find_neighbours = [&](Ranking wanted) {
    std::sort(wanted.begin(), wanted.end());
    wanted.erase(std::unique(wanted.begin(), wanted.end()), wanted.end());
    parallelFor(wanted.size(), [&](std::size_t i) {
      if (!neighbours[wanted[i]].empty())
        return;
      Scores scores = index.scores(index.signature(wanted[i]), {});
      scores[wanted[i]] = kExcluded;
      neighbours[wanted[i]] = bestModels(scores, kCohesionNeighbours);
    });
  };
  const Ranking anchors = Random(0).subset(models, kCohesionAnchors);
  find_neighbours(anchors);
  Ranking around;
  for (const std::size_t anchor : anchors)
    around.insert(around.end(), neighbours[anchor].begin(), neighbours[anchor].end());
  find_neighbours(around);

  std::size_t shared = 0;
  std::size_t possible = 0;
  for (const std::size_t anchor : anchors) {
    const Ranking& own = neighbours[anchor];
    for (const std::size_t neighbour : own) {
      for (const std::size_t other : neighbours[neighbour])
        shared += std::count(own.begin(), own.end(), other);
      possible += own.size() - 1;
    }
  }
  return possible == 0 ? 1 : static_cast<float>(shared) / static_cast<float>(possible);
}

std::vector<float> balancedWeights(const Gallery& gallery) {
  std::vector<float> weights;
  float total = 0;
  for (const Gallery::Channel& channel : gallery.channels) {
    const float clarity = std::max(cohesion(*channel.index, gallery.size()), 0.01F);
    weights.push_back(channel.weight * std::pow(clarity, kCohesionPower));
    total += weights.back();
  }
  for (float& weight : weights)
    weight = total > 0 ? weight / total : 0;
  return weights;
}

}  // namespace shapeseek
