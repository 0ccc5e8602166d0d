#include <gmock/gmock.h>
#include <shapeseek/encoding/bag_of_words.h>

#include "support/matrices.h"

namespace shapeseek {
namespace {

using testing::ElementsAre;

TEST(BagOfWords, CountsWordsAndPartsThemByShell) {
  const Vocabulary vocabulary(matrixOf({{0}, {10}}));
  const Features features{{{1, 0, 0}, {-1, 0, 0}, {0, 4, 0}, {0, -4, 0}},
                          matrixOf({{1}, {9}, {8}, {12}})};
  EXPECT_THAT(rowOf(BagOfWords(vocabulary).encode(features)), ElementsAre(0.25, 0.75));
  const Signature shells = BagOfWords(vocabulary, 2).encode(features);
  EXPECT_THAT(rowOf(shells, 0), ElementsAre(0.25, 0.25));
  EXPECT_THAT(rowOf(shells, 1), ElementsAre(0, 0.5));
}

TEST(BagOfWords, LearnsATenthOfTheFeaturesAsWords) {
  TrainingModels models;
  models.size = 5;
  models.features = [](std::size_t i) {
    Random random(i);
    return Features{Points(40, Eigen::Vector3f::Zero()), normalMatrix(40, 3, random)};
  };
  const BagOfWordsEncoding encoding({1000, 0.1F});
  EXPECT_EQ(encoding.encoder(encoding.train(models))->encode(models.features(0)).cols(), 20);
}

}  // namespace
}  // namespace shapeseek
