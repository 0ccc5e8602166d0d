#include <gmock/gmock.h>
#include <shapeseek/common/error.h>
#include <shapeseek/shortlist/histogram_index.h>
#include <shapeseek/verification/layout_verifier.h>
#include <shapeseek/verification/reciprocal_verifier.h>

#include <flann/algorithms/dist.h>
#include <flann/algorithms/kdtree_single_index.h>

#include <set>

#include "support/matrices.h"
#include "support/vector_targets.h"

namespace shapeseek {
namespace {

using testing::ElementsAre;

Features scatteredFeatures(std::size_t count, std::uint64_t seed) {
  Random random(seed);
  Features features{{}, normalMatrix(count, 8, random)};
  for (std::size_t i = 0; i < count; ++i) {
    const float distance = random.uniform();
    features.positions.emplace_back(distance * random.direction());
  }
  return features;
}

// As on a real shape, features that lie near each other are alike.
Features smoothFeatures(std::uint64_t seed) {
  Random random(seed);
  Features features{{}, Matrix(200, 3)};
  for (Eigen::Index i = 0; i < 200; ++i)
    features.descriptors.eigen().row(i) = features.positions.emplace_back(random.direction());
  return features;
}

Features movedFeatures(Features features) {
  const Pose pose = Random(3).pose(5);
  for (Eigen::Vector3f& position : features.positions)
    position = (pose * (7 * position).cast<double>()).cast<float>();
  return features;
}

double plainLocalScale(const Points& points, std::size_t f) {
  std::vector<double> distances;
  for (const Eigen::Vector3f& point : points)
    distances.push_back((point - points[f]).norm());
  std::sort(distances.begin(), distances.end());
  return (distances[5] + distances[6]) / 2;
}

TEST(WeakShapeModel, PairsAreThoseOfFlannsExactSearch) {
  std::array<Matrix, 2> sides{scatteredFeatures(70, 1).descriptors,
                              scatteredFeatures(50, 2).descriptors};
  std::set<std::pair<std::size_t, std::size_t>> expected;
  for (const int from : {0, 1}) {
    Matrix& to = sides.at(1 - from);
    flann::KDTreeSingleIndex<flann::L2<float>> index(
        flann::Matrix<float>(to.row(0), to.rows(), to.cols()));
    index.buildIndex();
    std::vector<std::vector<std::size_t>> nearest;
    std::vector<std::vector<float>> distances;
    index.knnSearch({sides.at(from).row(0), sides.at(from).rows(), 8}, nearest, distances, 4, {});
    for (std::size_t i = 0; i < nearest.size(); ++i) {
      for (const std::size_t j : nearest[i])
        expected.insert(from == 0 ? std::pair(i, j) : std::pair(j, i));
    }
  }
  std::vector<std::pair<std::size_t, std::size_t>> found;
  for (const auto [f, g] : similarPairs(sides[0], sides[1]))
    found.emplace_back(f, g);
  EXPECT_THAT(found, testing::ElementsAreArray(expected));
}

TEST(WeakShapeModel, WnIsEquationTwo) {
  const Features a = scatteredFeatures(60, 1);
  const Features b = scatteredFeatures(45, 2);
  const std::vector<FeaturePair> pairs = similarPairs(a.descriptors, b.descriptors);
  std::vector<float> expected;
  for (const auto [f, g] : pairs) {
    const double scale_f = plainLocalScale(a.positions, f);
    const double scale_g = plainLocalScale(b.positions, g);
    double sum = 0;
    for (const auto [i, j] : pairs) {
      const double to_i = (a.positions[f] - a.positions[i]).norm() / scale_f;
      const double to_j = (b.positions[g] - b.positions[j]).norm() / scale_g;
      sum +=
          std::exp(-std::pow(std::min(to_i, to_j), 2) / 25) * std::exp(-std::pow(to_i - to_j, 2));
    }
    expected.push_back(static_cast<float>(1 - sum / static_cast<double>(pairs.size())));
  }
  forEachVectorTarget([&] {
    EXPECT_THAT(WeakShapeModel().pairDistances(a.positions, b.positions, pairs),
                testing::Pointwise(testing::FloatNear(2e-4), expected));
  });
}

TEST(WeakShapeModel, W2AndTheHausdorffDistanceFollowTheirEquations) {
  // In units of their size, a's features lie 0.5 from the centre; b's lie sqrt(3/8), 0, sqrt(3/8).
  const Features a{{{-1, 0, 0}, {1, 0, 0}}, matrixOf({{0}, {1}})};
  const Features b{{{0, -3, 0}, {0, 0, 0}, {0, 3, 0}}, matrixOf({{0}, {1}, {2}})};
  const double outer = std::pow((std::sqrt(3. / 8) - 0.5) / 0.01, 2);
  EXPECT_NEAR(WeakShapeModel(Layout::kW2).distance(a, b), outer + (2 * outer + 2500) / 3, 0.01);
  EXPECT_THROW(WeakShapeModel().distance(a, {}), InputError);
}

TEST(WeakShapeModel, IgnoresPoseAndSizeAndTellsACopyFromChance) {
  const Features a = smoothFeatures(1);
  const Features b{smoothFeatures(2).positions, smoothFeatures(3).descriptors};
  for (const Layout layout : {Layout::kWn, Layout::kWnGlobal, Layout::kW2}) {
    const WeakShapeModel model(layout);
    EXPECT_NEAR(model.distance(a, movedFeatures(b)) / model.distance(a, b), 1, 1e-3);
    EXPECT_GT(model.agreement(a, movedFeatures(a)), 0.2);
    EXPECT_LT(model.agreement(a, b), model.agreement(a, movedFeatures(a)) / 4);
  }
}

TEST(LayoutVerifier, AcceptsTheRightLayoutAmongEqualBagsOfWords) {
  Query query;
  query.features = smoothFeatures(1);
  std::vector<Features> models(3, movedFeatures(query.features));
  Random(1).shuffle(models[0].positions);
  Random(2).shuffle(models[2].positions);
  const Gallery gallery = makeGallery({3, matrixOf({{1}})}, HistogramIndexing(), models);
  const Verdict verdict =
      LayoutVerifier({Layout::kWn, 2}).verify(query, {0.9F, 0.8F, 0.7F}, gallery);
  EXPECT_THAT(verdict.accepted, ElementsAre(1));
  EXPECT_THAT(verdict.rejected, ElementsAre(2));
  EXPECT_EQ(verdict.reordered({0.9F, 0.8F, 0.7F})[1], 0.9F);
}

TEST(ReciprocalVerifier, PassesOverResultsThatHaveNearerNeighbours) {
  // Models 0 and 1 are nearest to the query, but nearer still to each other. Model 2 has no other.
  const Gallery gallery =
      makeGallery({matrixOf({{1, 1, 0, 0}}), matrixOf({{1, 1, 0, 0}}), matrixOf({{0, 0, 1, 3}})},
                  HistogramIndexing());
  Query query;
  query.signatures = {matrixOf({{1, 0, 1, 0}})};
  const Scores scores = gallery.scores(query);
  EXPECT_THAT(ReciprocalVerifier({1}).verify(query, scores, gallery).accepted, ElementsAre(2));
  EXPECT_THAT(ReciprocalVerifier({2}).verify(query, scores, gallery).accepted,
              ElementsAre(0, 1, 2));
}

}  // namespace
}  // namespace shapeseek
