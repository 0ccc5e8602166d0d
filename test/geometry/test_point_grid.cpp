#include <shapeseek/common/random.h>
#include <shapeseek/geometry/kd_tree.h>
#include <shapeseek/geometry/point_grid.h>
#include <shapeseek/geometry/sampling.h>

#include <gmock/gmock.h>

#include "support/vector_targets.h"

namespace shapeseek {
namespace {

Points pointsInBall(std::size_t count, std::uint64_t seed) {
  Random random(seed);
  Points points(count);
  for (Eigen::Vector3f& point : points)
    point = random.direction() * random.uniform();
  return points;
}

TEST(PointGrid, AgreesWithLookingAtEveryPoint) {
  constexpr float kReach = 0.12F;
  const Points points = pointsInBall(3000, 1);
  const Points queries = pointsInBall(300, 2);
  const PointGrid grid(points, kReach);
  const KdTree tree(points);
  forEachVectorTarget([&] {
    const std::vector<std::uint32_t> nearest = grid.nearest(queries);
    for (std::size_t q = 0; q < queries.size(); ++q) {
      std::vector<std::uint32_t> expected;
      Eigen::Vector3f sum = Eigen::Vector3f::Zero();
      for (std::uint32_t i = 0; i < points.size(); ++i) {
        if ((points[i] - queries[q]).norm() < kReach) {
          expected.push_back(i);
          sum += points[i];
        }
      }
      std::vector<std::uint32_t> found;
      grid.within(queries[q], found);
      std::sort(found.begin(), found.end());
      ASSERT_EQ(found, expected);
      ASSERT_EQ(nearest[q], expected.empty() ? PointGrid::kNone : tree.nearest(queries[q]).index);
      const PointGrid::Moments moments = grid.moments(queries[q]);
      ASSERT_EQ(moments.count, expected.size());
      ASSERT_LT((moments.mean * moments.count - sum).norm(), 1e-3);
    }
  });
}

TEST(PointGrid, CovarianceOfTwoPointsIsTheirHalfDistanceSquared) {
  const PointGrid grid({{1, 1, 1}, {1, 1.5F, 1}}, 1);
  const Eigen::Matrix3f expected = Eigen::Vector3f(0, 0.0625F, 0).asDiagonal();
  EXPECT_LT((grid.moments({1.2F, 1, 0.9F}).covariance - expected).norm(), 1e-6);
}

TEST(SpreadSubset, KeepsItsDistanceAndLeavesNoGap) {
  const Points points = pointsInBall(4000, 3);
  const Points kept = select(points, spreadSubset(points, 0.1F));
  const KdTree tree(kept);
  for (const Eigen::Vector3f& point : kept)
    ASSERT_GE(std::sqrt(tree.nearest(point, 2)[1].squared_distance), 0.0999F);
  for (const Eigen::Vector3f& point : points)
    ASSERT_LT(std::sqrt(tree.nearest(point).squared_distance), 0.1001F);
}

}  // namespace
}  // namespace shapeseek
