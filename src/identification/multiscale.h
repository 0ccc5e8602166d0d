#pragma once

#include <shapeseek/encoding/vocabulary.h>
#include <shapeseek/features/shell_descriptor.h>
#include <shapeseek/indexing/derivation.h>
#include <shapeseek/shortlist/inverted_file.h>

// A scan shows neither its object's size nor its centre, and occlusion changes its own. So supports
// have fixed true radii at several scales, and only features of the same level are compared.
namespace shapeseek::multiscale {

constexpr const char* kRecordPrefix = "identify/";
constexpr std::string_view kCodebookKind = "identify/codebook";
constexpr std::string_view kSketchKind = "identify/sketch";

// The support's radius at a level, which need not be whole.
float radiusOf(float level);

// Where to describe a surface: at its first `keypoints` surfels, with the level's radius.
struct Support {
  int level;
  std::size_t keypoints;
};

// A model's outer surface, from coarse to fine.
Surfels sampleModel(const Shape& model);

std::vector<Support> supportsOfModel(const Surfels& model);
std::vector<Support> supportsOfScan(const Surfels& scan);

// What is learned from a database's own models.
struct Codebook {
  PairMetric metric;
  Vocabulary vocabulary;

  static Codebook learn(const TrainingSet& models);
  static Codebook read(std::string_view record);
  Bytes write() const;
};

// One level's features. Keypoint i is surfel i.
struct Level {
  WordList list;
  Points axes;
};

// With a `shift`, the supports are that fraction of a level larger than the level's own.
Level describe(const Surfels& surfels, const Support& support, const Codebook& codebook,
               std::size_t words_per_feature, float shift = 0);

}  // namespace shapeseek::multiscale
