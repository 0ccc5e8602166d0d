#include "identification/multiscale.h"

namespace shapeseek::multiscale {
namespace {

// From one level to the next. A smaller step fits more supports into a small piece, at more bytes.
constexpr float kStep = 1.5F;

int levelAtLeast(float radius) {
  return static_cast<int>(std::ceil(std::log(radius) / std::log(kStep)));
}

}  // namespace

float radiusOf(float level) { return std::pow(kStep, level); }

Surfels sampleModel(const Shape& model) { return coarseToFine(makeSurface(model, {5000})); }

std::vector<Support> supportsOfModel(const Surfels& model) {
  constexpr float kFinestModelSupport = 0.4F;  // In spreads. Smaller supports tell too little.
  constexpr float kApart = 0.08F;              // Keypoints need be no nearer, in support radii.
  const int finest = levelAtLeast(kFinestModelSupport * model.spread());
  std::vector<Support> supports;
  for (const float most : {1000.F, 600.F, 360.F}) {
    const int level = finest + static_cast<int>(supports.size());
    const float fitting = model.area / std::pow(kApart * radiusOf(static_cast<float>(level)), 2.F);
    const auto keypoints = static_cast<std::size_t>(std::clamp(fitting, most / 2, most));
    supports.push_back({level, std::min(keypoints, model.size())});
  }
  return supports;
}

std::vector<Support> supportsOfScan(const Surfels& scan) {
  // One level more than a model has, since a piece's spread is far below its model's.
  constexpr float kFinestScanSupport = 0.45F;
  const int finest = levelAtLeast(kFinestScanSupport * scan.spread());
  std::vector<Support> supports;  // A sparse scan has fewer places that differ.
  for (const std::size_t keypoints : {160, 120, 90, 67})
    supports.push_back({finest + static_cast<int>(supports.size()),
                        std::min(keypoints, scan.size() * keypoints / 640 + 1)});
  return supports;
}

Level describe(const Surfels& surfels, const Support& support, const Codebook& codebook,
               std::size_t words_per_feature, float shift) {
  ShellFeatures features = describeShells(
      surfels, radiusOf(static_cast<float>(support.level) + shift), support.keypoints);
  const Matrix projected = codebook.metric.project(features.descriptors);
  const Vocabulary& vocabulary = codebook.vocabulary;
  return {{support.level,
           words_per_feature == 1
               ? vocabulary.nearest(projected)
               : vocabulary.nearest(projected, std::min(words_per_feature, vocabulary.size())),
           toCodes(projected)},
          std::move(features.axes)};
}

}  // namespace shapeseek::multiscale
