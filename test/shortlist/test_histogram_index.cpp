#include <gmock/gmock.h>
#include <shapeseek/common/error.h>
#include <shapeseek/shortlist/gallery.h>
#include <shapeseek/shortlist/histogram_index.h>

#include "support/matrices.h"

namespace shapeseek {
namespace {

using testing::ElementsAre;
using testing::FloatNear;

Scores histogramScores(const std::vector<Signature>& models, const Signature& query,
                       const Comparison& comparison, const HistogramOptions& options = {}) {
  return makeGallery(models, HistogramIndexing(options))
      .channels[0]
      .index->scores(query, comparison);
}

TEST(HistogramIndex, ScoresFollowTheEquations) {
  // q = (1/2, 1/2, 0, 0) and p = (1/4, 0, 3/4, 0).
  const auto score = [](Distance distance) {
    return histogramScores({matrixOf({{1, 0, 3, 0}})}, matrixOf({{2, 2, 0, 0}}),
                           {false, distance})[0];
  };
  EXPECT_NEAR(score(Distance::kL1), 1 - (0.25 + 0.5 + 0.75) / 2, 1e-6);
  EXPECT_NEAR(score(Distance::kL2), 1 - std::sqrt((0.0625 + 0.25 + 0.5625) / 2), 1e-6);
  EXPECT_NEAR(score(Distance::kCosine), 0.125 / std::sqrt(0.5 * 0.625), 1e-6);
  // Smoothed by a half, p' = (1/4, 1/8, 1/2, 1/8).
  EXPECT_NEAR(score(Distance::kKullbackLeibler), std::exp(-(std::log(2) + std::log(4)) / 2), 1e-6);
}

TEST(HistogramIndex, KullbackLeiblerFindsTheWholeOfAPartWhereL1DoesNot) {
  const std::vector<Signature> models{matrixOf({{1, 1, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0}}),
                                      matrixOf({{1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0}})};
  const Signature part = matrixOf({{1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}});
  EXPECT_THAT(bestModels(histogramScores(models, part, {true, {}}), 2), ElementsAre(0, 1));
  EXPECT_THAT(bestModels(histogramScores(models, part, {true, Distance::kL1}), 2),
              ElementsAre(1, 0));
}

TEST(HistogramIndex, TfIdfWeighsRareWordsUp) {
  HistogramOptions options;
  options.tf_idf = true;
  const float common = std::log(3.F / 2);
  const float rare = std::log(3.F);
  EXPECT_THAT(histogramScores({matrixOf({{1, 0}}), matrixOf({{1, 1}})}, matrixOf({{1, 0}}),
                              {false, Distance::kCosine}, options),
              ElementsAre(FloatNear(1, 1e-6), FloatNear(common / std::hypot(common, rare), 1e-6)));
}

TEST(HistogramIndex, ShellsCountForWholeQueriesAndArePooledForPartialOnes) {
  const std::vector<Signature> models{matrixOf({{1, 0}, {0, 1}})};
  const Signature swapped = matrixOf({{0, 1}, {1, 0}});
  EXPECT_THAT(histogramScores(models, swapped, {false, Distance::kL1}), ElementsAre(0));
  EXPECT_THAT(histogramScores(models, swapped, {true, Distance::kL1}), ElementsAre(1));
}

TEST(HistogramIndex, RefusesWhatIsNoHistogram) {
  EXPECT_THROW(HistogramIndexing().pack(matrixOf({{1, -1}})), UsageError);
  EXPECT_THROW(histogramScores({matrixOf({{1, 1}})}, matrixOf({{1}}), {}), UsageError);
  EXPECT_THROW(distanceNamed("l3"), UsageError);
}

TEST(Ranking, BreaksTiesByPositionAndLeavesExcludedModelsOut) {
  EXPECT_THAT(bestModels({1, kExcluded, 2, 1}, 9), ElementsAre(2, 0, 3));
}

}  // namespace
}  // namespace shapeseek
