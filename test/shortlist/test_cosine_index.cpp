#include <shapeseek/common/error.h>
#include <shapeseek/shortlist/channel_balance.h>

#include <atomic>

#include "support/clusters.h"
#include "support/vector_targets.h"

namespace shapeseek {
namespace {

constexpr std::size_t kOddLength = 1100;  // No multiple of any vector.

std::vector<Signature> twentyClusters() {
  std::vector<Signature> signatures;
  signatures.reserve(200);
  for (std::size_t i = 0; i < 200; ++i)
    signatures.push_back(clusterMember(i % 20, i, 0.7F, kOddLength));
  return signatures;
}

float cosineOf(const Signature& a, const Signature& b) {
  return a.eigen().row(0).normalized().dot(b.eigen().row(0).normalized());
}

TEST(CosineIndex, GivesTheCosineToWithinTheRoundingOfBytes) {
  const std::vector<Signature> stored = twentyClusters();
  const Signature query(7 * clusterMember(3, 999, 0.7F, kOddLength).eigen());
  forEachVectorTarget([&] {
    const auto index = makeGallery(stored, CosineIndexing()).channels[0].index;
    const Scores scores = index->scores(query, {});
    for (std::size_t i = 0; i < stored.size(); ++i)
      ASSERT_NEAR(scores[i], cosineOf(query, stored[i]), 0.002F);
    EXPECT_GT(cosineOf(index->signature(5), stored[5]), 0.9999F);
  });
}

TEST(CosineIndex, FindsTheSameBestBySignsAndEstimatesTheRest) {
  const std::vector<Signature> stored = twentyClusters();
  const Signature query = clusterMember(3, 999, 0.7F, kOddLength);
  const Scores exact = makeGallery(stored, CosineIndexing()).channels[0].index->scores(query, {});
  forEachVectorTarget([&] {
    const Scores quick =
        makeGallery(stored, CosineIndexing({0, 15})).channels[0].index->scores(query, {});
    ASSERT_EQ(bestModels(quick, 10), bestModels(exact, 10));
    for (std::size_t i = 0; i < stored.size(); ++i)
      ASSERT_NEAR(quick[i], exact[i], i % 20 == 3 ? 0 : 0.15F);
  });
}

TEST(CosineIndex, ReadsARecordOnlyWhenItIsFirstCompared) {
  const std::vector<Signature> stored = twentyClusters();
  for (const bool has_room : {true, false}) {
    const CosineIndexing indexing({0, 15, has_room ? 1U << 20U : 0});
    std::atomic<std::size_t> reads = 0;
    Indexing::Store store;
    store.models = stored.size();
    store.record = [&](std::size_t model) {
      ++reads;
      return indexing.pack(stored[model]);
    };
    store.sketches = [&](const auto& visit) {
      for (std::size_t model = 0; model < stored.size(); ++model)
        visit(model, indexing.sketch(indexing.pack(stored[model])));
    };
    const auto index = indexing.openLazily(store);
    EXPECT_EQ(reads, 0);
    for (int time = 0; time < 2; ++time)
      EXPECT_EQ(bestModels(index->scores(stored[0], {}), 1), Ranking{0});
    EXPECT_EQ(reads, has_room ? 15 : 32);

    store.sketches = [](const auto& visit) { visit(0, "cut short"); };
    EXPECT_THROW(indexing.openLazily(store)->scores(stored[0], {}), DatabaseError);
  }
}

TEST(CosineIndex, RefusesAnotherSizeAndAnotherDistance) {
  const auto index = clusterGallery(idsBetween(0, 4), 2).channels[0].index;
  EXPECT_THROW(index->scores(Signature(1, 255), {}), UsageError);
  EXPECT_THROW(index->scores(Signature(1, 256), {false, Distance::kL1}), UsageError);
  EXPECT_EQ(index->scores(Signature(1, 256), {}), Scores(4, 0));
}

// In clusters of eleven, a model's ten neighbours are the rest of its cluster. Without clusters,
// a neighbour's neighbours are nearly any.
TEST(ChannelBalance, PrefersTheChannelThatGroupsTheModels) {
  Gallery gallery = clusterGallery(idsBetween(0, 110), 10);
  gallery.channels.push_back(clusterGallery(gallery.ids, 110).channels[0]);
  gallery.channels[1].weight = 3;
  EXPECT_FLOAT_EQ(cohesion(*gallery.channels[0].index, 110), 1);
  const float scattered = cohesion(*gallery.channels[1].index, 110);
  EXPECT_LT(scattered, 0.25F);
  const std::vector<float> weights = balancedWeights(gallery);
  EXPECT_NEAR(weights[0] + weights[1], 1, 1e-6F);
  EXPECT_NEAR(weights[1] / weights[0], 3 * std::pow(scattered, 5.F), 1e-6F);
}

TEST(ChannelBalance, KeepsTheProportionsAmongFiveModels) {
  Gallery gallery = clusterGallery(idsBetween(0, 5), 2);
  gallery.channels.push_back(clusterGallery(gallery.ids, 5).channels[0]);
  gallery.channels[1].weight = 3;
  EXPECT_EQ(balancedWeights(gallery), (std::vector<float>{0.25F, 0.75F}));
}

}  // namespace
}  // namespace shapeseek
