#include "recognition/ladder.h"

namespace shapeseek::ladder {
namespace {

// From one level to the next. A smaller step fits more supports into a small piece, at more bytes.
constexpr float kStep = 1.5F;

int levelAtLeast(float radius) {
  return static_cast<int>(std::ceil(std::log(radius) / std::log(kStep)));
}

// How many keypoints lie `apart` radii from each other.
std::size_t keypointsAt(const Surfels& surfels, int level, float apart) {
  const float spacing = apart * radiusOf(static_cast<float>(level));
  return static_cast<std::size_t>(
      std::min(surfels.area / (spacing * spacing), static_cast<float>(surfels.size())));
}

Sample sampleWith(const Shape& shape, std::size_t points) {
  Sample sample{makeSurface(shape, {points}), {}};
  sample.surfels = coarseToFine(sample.surface);
  return sample;
}

}  // namespace

float radiusOf(float level) { return std::pow(kStep, level); }

Sample sampleModel(const Shape& model) { return sampleWith(model, 5000); }
Sample sampleScan(const Shape& scan) { return sampleWith(scan, 2000); }

std::vector<Rung> rungsOfModel(const Sample& model) {
  const int finest = levelAtLeast(0.4F * model.surface.spread);
  std::vector<Rung> rungs;
  std::size_t most = 1000;
  for (int level = finest; level < finest + 3; ++level, most *= 0.6F)
    rungs.push_back(
        {level, std::min(std::max<std::size_t>(keypointsAt(model.surfels, level, 0.08F), most / 2),
                         std::min(most, model.surfels.size()))});
  return rungs;
}

std::vector<Rung> rungsOfScan(const Sample& scan) {
  const int finest = levelAtLeast(0.42F * scan.surface.spread);
  std::vector<Rung> rungs;
  std::size_t most = 160;
  for (int level = finest; level < finest + 4; ++level, most *= 0.75F)
    rungs.push_back({level, std::min(most, scan.surfels.size())});
  return rungs;
}

Level describe(const Surfels& surfels, const Rung& rung, const Codebook& codebook,
               std::size_t words_per_feature, float shift) {
  ShellFeatures features =
      describeShells(surfels, radiusOf(static_cast<float>(rung.level) + shift), rung.keypoints);
  const Matrix projected = codebook.metric.project(features.descriptors);
  const Vocabulary& vocabulary = codebook.vocabulary;
  return {{rung.level,
           words_per_feature == 1
               ? vocabulary.nearest(projected)
               : vocabulary.nearest(projected, std::min(words_per_feature, vocabulary.size())),
           toCodes(projected)},
          std::move(features.axes)};
}

}  // namespace shapeseek::ladder
