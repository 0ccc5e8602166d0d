#include <shapeseek/shortlist/cosine_index.h>
#include <shapeseek/verification/view_verifier.h>

#include <gtest/gtest.h>

#include "support/matrices.h"

namespace shapeseek {
namespace {

TEST(ViewVerifier, PrefersOneMatchingSideToManyNearOnes) {
  Gallery gallery = makeGallery({matrixOf({{1, 1, 0}, {1, 1, 0}}),     // 2 cos^3 45 = 0.71
                                 matrixOf({{0, 0, 9}, {1, 0, 0}}),     // 1 + 0
                                 matrixOf({{-1, 0, 0}, {-1, -1, 0}}),  // 0
                                 matrixOf({{1, 0, 0}, {0, 1, 0}})},    // 2, but not a candidate
                                CosineIndexing());
  gallery.for_verifier = gallery.channels[0].index;
  const Scores first{0.8F, 0.7F, 0.9F, 0.1F};
  Query query;
  EXPECT_TRUE(ViewVerifier({3}).verify(query, first, gallery).checked.empty());

  query.for_verifier = matrixOf({{1, 0, 0}, {0, 5, 0}});
  const Verdict verdict = ViewVerifier({3}).verify(query, first, gallery);
  EXPECT_EQ(verdict.checked, (Ranking{1, 0, 2}));
  EXPECT_EQ(verdict.reordered(first), (Scores{0.8F, 0.9F, 0.7F, 0.1F}));
}

}  // namespace
}  // namespace shapeseek
