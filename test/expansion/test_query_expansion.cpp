#include <gmock/gmock.h>
#include <shapeseek/common/error.h>
#include <shapeseek/expansion/average_expansion.h>
#include <shapeseek/expansion/kernel_svm.h>
#include <shapeseek/expansion/svm_expansion.h>
#include <shapeseek/shortlist/histogram_index.h>

#include "support/matrices.h"

namespace shapeseek {
namespace {

using testing::ElementsAre;

// Model 0 is accepted and model 1 rejected. Model 2 is like 0 alone, and model 3 like 1.
class QueryExpansion : public testing::Test {
 protected:
  QueryExpansion() { query_.signatures = {matrixOf({{4, 0, 4, 0}})}; }

  Ranking rankedBy(const Expansion& expansion) const {
    return bestModels(expansion.expand(query_, gallery_.scores(query_), verdict_, gallery_), 4);
  }

  Gallery gallery_ = makeGallery({matrixOf({{4, 4, 0, 0}}), matrixOf({{0, 0, 3, 5}}),
                                  matrixOf({{0, 8, 0, 0}}), matrixOf({{0, 0, 1, 7}})},
                                 HistogramIndexing());
  Query query_;
  Verdict verdict_{{0, 1}, {0}, {1}};
};

TEST_F(QueryExpansion, AveragesAsEquationThreeSays) {
  const auto expanded = [&](bool negatives) {
    return rowOf(AverageExpansion({negatives}).expanded(query_, verdict_, gallery_).signatures[0]);
  };
  EXPECT_THAT(expanded(false), ElementsAre(4, 2, 2, 0));
  EXPECT_THAT(expanded(true), ElementsAre(4, 2, 0, 0));
  gallery_.channels[0].is_signed = true;
  EXPECT_THAT(expanded(true), ElementsAre(4, 2, -1, -5));
}

TEST_F(QueryExpansion, FindsAModelThatSharesNoWordWithTheQuery) {
  EXPECT_THAT(bestModels(gallery_.scores(query_), 4), ElementsAre(0, 1, 3, 2));
  EXPECT_THAT(rankedBy(AverageExpansion({true})), ElementsAre(0, 2, 1, 3));
  EXPECT_THAT(rankedBy(SvmExpansion()), ElementsAre(0, 2, testing::_, testing::_));
}

TEST(KernelSvm, PutsItsExamplesOnTheMargin) {
  const KernelSvm svm(matrixOf({{1, 0}, {0, 1}}), {1, 0});
  EXPECT_NEAR(svm.classScores({1, 0})[1], 1 / (1 + std::exp(-1)), 1e-3);
  EXPECT_NEAR(svm.classScores({0.3F, 0.3F})[1], 0.5, 1e-3);
  EXPECT_THROW(KernelSvm(matrixOf({{1}}), {0, 1}), UsageError);
}

}  // namespace
}  // namespace shapeseek
