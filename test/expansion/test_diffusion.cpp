#include <shapeseek/common/error.h>
#include <shapeseek/common/statistics.h>
#include <shapeseek/expansion/diffusion.h>

#include <gtest/gtest.h>

#include <atomic>

#include "support/clusters.h"

namespace shapeseek {
namespace {

// Counts the searches that a stage makes.
struct CountingIndex : SignatureIndex {
  explicit CountingIndex(ConstPtr counted) : index(std::move(counted)) {}

  Scores scores(const Signature& query, const Comparison& comparison) const override {
    ++searches;
    return index->scores(query, comparison);
  }

  Signature signature(std::size_t model) const override { return index->signature(model); }

  ConstPtr index;
  mutable std::atomic<std::size_t> searches = 0;
};

Ranking endsOf(const std::vector<Link>& links) {
  Ranking ends;
  for (const Link& link : links)
    ends.push_back(link.model);
  return ends;
}

Scores diffused(const Gallery& gallery, const Signature& signature, const Verdict& verdict = {},
                std::string_view record = {}) {
  Query query;
  query.signatures = {signature};
  return DiffusionExpansion()
      .withRelations(gallery, record)
      ->expand(query, gallery.scores(query), verdict, gallery);
}

TEST(NeighbourGraph, FollowsAChangeExactlyWithFewSearches) {
  const Bytes before = NeighbourGraph(clusterGallery(idsBetween(0, 200), 10), 4).write();
  Gallery gallery = clusterGallery(idsBetween(1, 203), 10);
  const auto counting = std::make_shared<CountingIndex>(gallery.channels[0].index);
  gallery.channels[0].index = counting;
  const NeighbourGraph graph(gallery, 4, before);
  EXPECT_LE(counting->searches, 3 + 19);  // The new models, and some of the removed one's cluster.
  for (std::size_t model = 0; model < gallery.size(); ++model) {
    Scores scores = gallery.scores(gallery.query(model));
    scores[model] = kExcluded;
    ASSERT_EQ(endsOf(graph.links()[model]), bestModels(scores, 4));
  }
}

// The class comment in dense matrices, for a gallery small enough that no profile is cut.
Eigen::MatrixXf plainProfiles(const Links& links) {
  const auto size = static_cast<Eigen::Index>(links.size());
  Eigen::MatrixXf listed = Eigen::MatrixXf::Zero(size, size);
  for (Eigen::Index model = 0; model < size; ++model) {
    for (const Link& link : links[model])
      listed(model, link.model) = std::pow(std::max(link.weight, 0.F), 4.F);
  }
  const Eigen::MatrixXf mutual = listed.cwiseMin(listed.transpose());
  const Eigen::MatrixXf weights = mutual + 0.15F * (listed.cwiseMax(listed.transpose()) - mutual);
  const Eigen::VectorXf scales = weights.rowwise().sum().array().rsqrt();
  Eigen::MatrixXf ends = Eigen::MatrixXf::Identity(size, size);
  for (int step = 0; step < 10; ++step) {
    ends = Eigen::MatrixXf::Identity(size, size) +
           0.85F * scales.asDiagonal() * weights * scales.asDiagonal() * ends;
  }
  return ends.cwiseSqrt().rowwise().normalized();
}

TEST(Diffusion, FollowsItsEquation) {
  const Gallery gallery = clusterGallery(idsBetween(0, 36), 5, 1.2F);
  const Links links = NeighbourGraph(gallery, 8).links();
  const Eigen::MatrixXf profiles = plainProfiles(links);
  const Signature query = clusterMember(2, 999, 1.8F);
  const Scores first = gallery.channels[0].index->scores(query, {});
  const Ranking seeds = bestModels(first, 17);
  Eigen::VectorXf own = Eigen::VectorXf::Zero(36);
  std::vector<float> usual;
  for (const std::vector<Link>& nearest : links)
    usual.push_back((nearest[0].weight + nearest[1].weight + nearest[2].weight) / 3);
  Eigen::Vector3f closeness(0, 0, 0);
  for (const std::size_t seed : seeds) {
    const float weight =
        std::pow(std::max(first[seed] - std::max(first[seeds[16]], 0.F), 0.F), 2.F);
    own += weight * profiles.row(seed);
    closeness += weight * Eigen::Vector3f(first[seed], usual[seed], quantile(usual, 0.5));
  }
  Eigen::VectorXf overlaps = profiles * own.normalized();
  overlaps[seeds[0]] = overlaps.maxCoeff();
  const float belonging = std::pow(closeness[0] / closeness.tail<2>().maxCoeff(), 2.F);
  ASSERT_LT(belonging, 1);

  const Scores found = diffused(gallery, query);
  for (std::size_t model = 0; model < 36; ++model) {
    EXPECT_NEAR(found[model], 0.4F * first[model] + 0.6F * belonging * overlaps[model], 0.002F);
  }
}

TEST(Diffusion, LiftsAnOutsidersRelativesButNotAStrangersNeighbours) {
  const Gallery gallery = clusterGallery(idsBetween(0, 100), 10);
  const Scores of_relative = diffused(gallery, clusterMember(4, 999));
  for (std::size_t model = 0; model < 100; ++model)
    EXPECT_EQ(of_relative[model] > 0.7F, model % 10 == 4);
  const Scores of_stranger = diffused(gallery, clusterMember(77, 999));
  EXPECT_LT(*std::max_element(of_stranger.begin(), of_stranger.end()), 0.25F);
}

TEST(Diffusion, KeepsACopyFirstAmongAnyNumberOfModels) {
  for (const std::int64_t size : {1, 2, 5, 60}) {
    const Gallery gallery = clusterGallery(idsBetween(0, size), 2, 0.3F);
    for (std::size_t model = 0; model < gallery.size(); ++model) {
      EXPECT_EQ(bestModels(diffused(gallery, gallery.query(model).signatures[0]), 1),
                Ranking{model});
    }
  }
}

TEST(Diffusion, FollowsTheUserBetweenTwoFamilies) {
  const Gallery gallery = clusterGallery(idsBetween(0, 100), 10);
  const Signature between(clusterMember(1, 999).eigen() + clusterMember(2, 999).eigen());
  for (const std::size_t family : {1, 2}) {
    for (const Verdict& verdict : {Verdict{{}, {family}, {}}, Verdict{{}, {}, {3 - family}}}) {
      for (const std::size_t model : bestModels(diffused(gallery, between, verdict), 10))
        EXPECT_EQ(model % 10, family);
    }
  }
}

// Beyond 2,048 models only the walks near a change are taken again.
TEST(Diffusion, ScoresALargeGalleryAlikeWhetherItWasChangedOrBuiltAtOnce) {
  const Bytes before = DiffusionExpansion().relate(clusterGallery(idsBetween(0, 2100), 100), {});
  const Gallery gallery = clusterGallery(idsBetween(2, 2103), 100);
  const Bytes changed = DiffusionExpansion().relate(gallery, before);
  const Bytes at_once = DiffusionExpansion().relate(gallery, {});
  for (const std::size_t cluster : {0, 2, 50}) {
    const Scores one = diffused(gallery, clusterMember(cluster, 9999), {}, changed);
    const Scores other = diffused(gallery, clusterMember(cluster, 9999), {}, at_once);
    for (std::size_t model = 0; model < gallery.size(); ++model)
      ASSERT_NEAR(one[model], other[model], 0.02F);
  }
}

TEST(Diffusion, RefusesWrongOptionsAndAMissingGraph) {
  EXPECT_THROW(DiffusionExpansion({8, 1}), UsageError);
  const Gallery gallery = clusterGallery(idsBetween(0, 3), 2);
  EXPECT_THROW(DiffusionExpansion().expand({}, Scores(3), {}, gallery), UsageError);
}

}  // namespace
}  // namespace shapeseek
