#include <shapeseek/features/pair_histogram.h>
#include <shapeseek/features/view_gradients.h>
#include <shapeseek/geometry/virtual_scanner.h>
#include <shapeseek/synthetic/parts.h>

#include "features/gradient_patches.h"
#include "support/solids.h"
#include "support/vector_targets.h"

namespace shapeseek {
namespace {

Eigen::RowVectorXf plainPairFrequencies(const Surface& surface, std::size_t point, float reach) {
  const auto cosine_bin = [](float c) {
    return std::clamp(static_cast<int>(1.9F * c + 2.05F), 0, 3);
  };
  Eigen::RowVectorXf counts = Eigen::RowVectorXf::Zero(256);
  for (std::size_t other = 0; other < surface.points.size(); ++other) {
    const Eigen::Vector3f offset = surface.points[other] - surface.points[point];
    if (offset.isZero(0) || offset.norm() >= reach)
      continue;
    const Eigen::Vector3f& n = surface.normals[point];
    const Eigen::Vector3f& m = surface.normals[other];
    ++counts[64 * static_cast<int>(4 * offset.norm() / reach) +
             16 * cosine_bin(n.dot(offset.normalized())) +
             4 * cosine_bin(m.dot(offset.normalized())) + cosine_bin(n.dot(m))];
  }
  return counts / counts.sum();
}

TEST(PairHistogram, HoldsTheRootsOfThePairsFrequencies) {
  const Surface surface = makeSurface(makePart("fitting", 0).mesh, {700});
  const float reach = 0.3F * surface.spacing * std::sqrt(static_cast<float>(surface.points.size()));
  forEachVectorTarget([&] {
    const Matrix found = PairHistogramDescriber({9, 5000, 0.3F}).describe(surface).descriptors;
    ASSERT_EQ(found.rows(), 9);
    for (std::size_t i = 0; i < found.rows(); ++i) {
      // One pair may be rounded into the next bin.
      EXPECT_LT(
          (found.eigen().row(i).cwiseAbs2() - plainPairFrequencies(surface, i, reach)).lpNorm<1>(),
          0.02F);
    }
  });
}

// Every gradient is the patch's main one, which gives 1 - 0.6 to its own direction and
// cos 45 - 0.6 to the two beside it, in each of the nine cells.
TEST(GradientPatches, OfARampAreTheSameWhicheverWayItRises) {
  constexpr int kSide = HeightView::kSide;
  const float beside = std::sqrt(0.5F) - 0.6F;
  const float total = 9 * (0.4F + 2 * beside);
  const std::array<float, 8> expected{0.4F / total, beside / total, 0, 0, 0, 0, 0, beside / total};
  forEachVectorTarget([&] {
    for (const auto& [dx, dy] : {std::pair(1, 0), {0, -1}, {-1, 1}}) {
      HeightView view;
      for (int pixel = 0; pixel < kSide * kSide; ++pixel) {
        const auto [row, column] = std::div(pixel, kSide);
        view.heights.push_back(static_cast<float>(1000 + dx * column + dy * row));
      }
      Matrix found(kPatchSizes, kPatchLength);
      describePatches(view, std::vector<int>(kPatchSizes, kSide * (kSide + 1) / 2), found.row(0));
      for (std::size_t size = 0; size < kPatchSizes; ++size) {
        for (std::size_t i = 0; i < kPatchLength; ++i)
          ASSERT_NEAR(found(size, i) * found(size, i), expected[i % 8], 0.002F) << size << ' ' << i;
      }
    }
  });
}

TEST(HeightViews, ShowTheNearAndTheFarFaceOfABoxWithoutGaps) {
  const ViewPainter painter(makeSurface(boxMesh(4, 3, 2), {500}));
  forEachVectorTarget([&] {
    const std::array<HeightView, 2> views = painter.draw(Eigen::Matrix3f::Identity());
    for (std::size_t side = 0; side < 2; ++side) {
      const HeightView& view = views[side];
      std::size_t inside = 0;
      std::size_t on_face = 0;
      for (int pixel = 0; pixel < HeightView::kSide * HeightView::kSide; ++pixel) {
        const auto [row, column] = std::div(pixel, HeightView::kSide);
        const Eigen::Vector3f seen =
            view.surface_from_image *
            Eigen::Vector3f(column + 0.5F, row + 0.5F, view.heights[pixel]);
        if (std::abs(seen.x()) > 2.2F || std::abs(seen.y()) > 1.7F) {
          ASSERT_EQ(view.heights[pixel], 0);
        } else if (std::abs(seen.x()) < 1.9F && std::abs(seen.y()) < 1.4F) {
          ++inside;
          on_face += std::abs(seen.z() - (side == 0 ? 1.F : -1.F)) < 1e-3F ? 1 : 0;
        }
      }
      EXPECT_GT(inside, 1000);
      EXPECT_GT(on_face, 0.99 * inside);
    }
  });
}

Eigen::RowVectorXf meanGradients(const Shape& shape) {
  return ViewGradientDescriber()
      .describe(makeSurface(shape, {500}))
      .descriptors.eigen()
      .colwise()
      .mean();
}

TEST(ViewGradients, DependOnTheShapeAndNotOnItsPoseSizeOrHand) {
  const Shape lever = makePart("lever", 0).mesh;
  const Eigen::RowVectorXf own = meanGradients(lever);
  const float to_another = (meanGradients(makePart("housing", 0).mesh) - own).norm();
  const Shape disguised = transformed(mirrored(lever), Random(1).pose(5), 300);
  forEachVectorTarget([&] { EXPECT_LT((meanGradients(disguised) - own).norm(), to_another / 4); });
}

TEST(ViewGradients, LookAtAScanOnlyFromAroundItsSensorIfAsked) {
  const Surface scan = makeSurface(scanShape(makePart("gear", 0).mesh).cloud, {500});
  EXPECT_EQ(ViewGradientDescriber({260, false}).describe(scan).views, 26);
  const Features features = ViewGradientDescriber({70, true}).describe(scan);
  EXPECT_EQ(features.views, 7);
  EXPECT_EQ(features.descriptors.rows(), 4 * 70);
  for (const Eigen::Vector3f& position : features.positions)
    EXPECT_LT((position - scan.centre).norm(), 1.2F * scan.radius);
}

}  // namespace
}  // namespace shapeseek
