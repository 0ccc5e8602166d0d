#include "geometry/signed_surface.h"
#include "support/solids.h"
#include "synthetic/solids.h"

#include <shapeseek/common/random.h>

#include <gtest/gtest.h>

namespace shapeseek {
namespace {

// Of a box about zero.
float boxDistance(const Eigen::Vector3f& point, const Eigen::Vector3f& sides) {
  const Eigen::Vector3f beyond = point.cwiseAbs() - sides / 2;
  return beyond.cwiseMax(0).norm() + std::min(beyond.maxCoeff(), 0.F);
}

TEST(SignedSurface, GivesABoxsSignedDistanceWhateverItsWinding) {
  Random random(1);
  Shape box = boxMesh(4, 2, 1);
  for (Triangle& face : box.triangles) {
    if (random.uniform() < 0.5F)
      std::swap(face[0], face[1]);
  }
  const SignedSurface solid(makeSurface(box));
  for (int i = 0; i < 2000; ++i) {
    const Eigen::Vector3f point = random.uniform(0, 3) * random.direction();
    ASSERT_NEAR(solid.footOf(point).distance, boxDistance(point, {4, 2, 1}), 1e-5F);
  }
}

TEST(SignedSurface, TakesAPointInAnyOfItsBodiesForInside) {
  Shape cross = boxMesh(6, 1, 1);
  synthetic::append(cross, boxMesh(1, 6, 2));
  const SignedSurface solid(makeSurface(cross));
  // Just before the one body's face, and so within the other.
  EXPECT_NEAR(solid.footOf({0.6F, 0.1F, 0}).distance, -0.1F, 1e-5F);
  EXPECT_NEAR(solid.footOf({0.6F, 1, 0}).distance, 0.1F, 1e-5F);
}

TEST(SignedSurface, KnowsHowFarARoundFaceMayBeFromItsFacets) {
  const Shape rod = synthetic::extrude(synthetic::circle({0, 0}, 10, 24), {}, -20, 20);
  const float sagitta = 10 * (1 - std::cos(std::numbers::pi_v<float> / 24));
  const SignedSurface solid(makeSurface(rod));
  EXPECT_NEAR(solid.footOf({10, 1, 0}).sagitta, sagitta, 0.1F * sagitta);
  EXPECT_NEAR(solid.footOf({1, 1, 20}).sagitta, 0, 0.01F * sagitta);
}

}  // namespace
}  // namespace shapeseek
