#include <shapeseek/common/random.h>
#include <shapeseek/features/shell_descriptor.h>
#include <shapeseek/geometry/surfel_list.h>
#include <shapeseek/registration/consensus.h>
#include <shapeseek/shortlist/code_table.h>

#include <gtest/gtest.h>

#include "decision/range_view.h"
#include "registration/congruent_pairs.h"
#include "registration/principal_box.h"
#include "support/blocks.h"
#include "support/vector_targets.h"

namespace shapeseek::test {
namespace {

Surfels randomSurfels(std::size_t count, Random random) {
  Surfels surfels{{}, {}, 1};
  for (std::size_t i = 0; i < count; ++i) {
    surfels.points.emplace_back(random.direction() * random.uniform());
    surfels.normals.push_back(random.direction());
  }
  return surfels;
}

Alignment someMotion(float angle) {
  return {Eigen::AngleAxisf(angle, Eigen::Vector3f(1, 2, 2) / 3).toRotationMatrix(),
          angle * Eigen::Vector3f(0.02F, -0.01F, 0.03F)};
}

TEST(CodeTable, ComparesBySumsOfAbsoluteDifferences) {
  Random random(0);
  std::vector<Code> codes(203);
  for (Code& code : codes)
    std::generate(code.begin(), code.end(), [&] { return random.below(256); });
  const Code query = codes.back();
  codes.pop_back();
  std::vector<std::uint32_t> expected(codes.size());
  for (std::size_t i = 0; i < codes.size(); ++i) {
    for (std::size_t byte = 0; byte < query.size(); ++byte)
      expected[i] += std::abs(codes[i][byte] - query[byte]);
  }
  const auto table = std::make_from_tuple<CodeTable>(halvesOf(codes));
  forEachVectorTarget([&] {
    EXPECT_EQ(table.nearest({query})[0].index,
              std::min_element(expected.begin(), expected.end()) - expected.begin());
    std::vector<CodeTable::Hit> hits;
    table.within(query, 5, 190, 2700, hits);
    EXPECT_EQ(hits.size(), std::count_if(&expected[5], &expected[190],
                                         [](std::uint32_t distance) { return distance < 2700; }));
    for (const CodeTable::Hit& hit : hits)
      EXPECT_EQ(hit.distance, expected[hit.index]);
  });
}

TEST(SurfelList, MinimisesTheDistanceInPlaceAndDirection) {
  const SurfelList list(randomSurfels(500, Random(1)));
  const Surfels queries = randomSurfels(37, Random(2));
  forEachVectorTarget([&] {
    for (const float lever : {0.F, 0.2F}) {
      const std::vector<std::uint32_t> found = list.nearest(queries, 300, lever);
      for (std::size_t q = 0; q < queries.size(); ++q) {
        std::vector<float> squares(300);
        for (std::size_t i = 0; i < squares.size(); ++i)
          squares[i] = (queries.points[q] - list.surfels().points[i]).squaredNorm() +
                       (lever * (queries.normals[q] - list.surfels().normals[i])).squaredNorm();
        EXPECT_LT(squares.at(found[q]), 1.002F * *std::min_element(squares.begin(), squares.end()));
      }
    }
  });
}

TEST(Correspondences, MeasureHeightAndOverhang) {
  const Eigen::Vector3f up = Eigen::Vector3f::UnitZ();
  const Surfels disc{{{0, 0, 0}}, {up}, 1};
  const Surfels scan{{{0.5F, 0, 2}, {5, 0, -3}}, {up, up}, 1};
  forEachVectorTarget([&] {
    const Correspondences pairs(scan, disc, {0, 0}, 1);
    EXPECT_EQ(pairs.heights(), (std::vector<float>{2, -3}));
    EXPECT_EQ(pairs.distances(), (std::vector<float>{2, 5}));
    EXPECT_NEAR(pairs.agreement(2), (std::pow(2, -2) + std::pow(1 + 6.25, -2)) / 2, 1e-6);
  });
}

TEST(Correspondences, StepsUndoASmallMotionAndGrowth) {
  const DenseModel model(block(0));
  const Surfels scan = coarseToFine(makeSurface(block(0), {800}));
  forEachVectorTarget([&] {
    Alignment pose = someMotion(0.04F);
    pose.scale = 1.02F;
    for (int step = 0; step < 8; ++step)
      pose = model.pair(pose.apply(scan, scan.size())).step(0.003F, true) * pose;
    EXPECT_LT(Eigen::AngleAxisf(pose.rotation).angle(), 2e-3F);
    EXPECT_LT(pose.translation.norm(), 1e-4F);
    EXPECT_NEAR(pose.scale, 1, 2e-3F);
  });
}

TEST(Correspondences, APlaneLeavesThreeMotionsLoose) {
  Surfels flat = randomSurfels(200, Random(3));
  std::vector<std::uint32_t> own;
  for (std::uint32_t i = 0; i < flat.size(); ++i) {
    flat.points[own.emplace_back(i)].z() = 0;
    flat.normals[i] = Eigen::Vector3f::UnitZ();
  }
  const std::vector<Alignment> motions =
      Correspondences(flat, flat, own, 1).looseMotions(0.1F, 0.01F, 0.3F);
  EXPECT_EQ(motions.size(), 6U);
  for (const Alignment& motion : motions)
    EXPECT_NEAR((motion * Eigen::Vector3f(1, 2, 0)).z(), 0, 1e-5F);
}

TEST(Consensus, FindsEightRightMatchesAmongTwoHundred) {
  const Alignment truth = someMotion(2);
  const Surfels scan = randomSurfels(200, Random(4));
  const Surfels moved = truth.apply(scan, scan.size());
  const Surfels wrong = randomSurfels(200, Random(5));
  std::vector<PlaceMatch> matches;
  for (std::size_t i = 0; i < scan.size(); ++i) {
    const Surfels& model = i % 25 == 7 ? moved : wrong;
    matches.push_back({scan.points[i], scan.normals[i], model.points[i], model.normals[i], 0.01F});
  }
  forEachVectorTarget([&] {
    const Alignment found = consensusAlignments(matches, 1).at(0);
    EXPECT_TRUE(found.rotation.isApprox(truth.rotation, 1e-3F));
    EXPECT_LT((found.translation - truth.translation).norm(), 1e-3F);
  });
}

float nearestTo(const Alignment& truth, const std::vector<Alignment>& poses, const Surfels& scan) {
  float least = std::numeric_limits<float>::infinity();
  for (const Alignment& pose : poses) {
    float farthest = 0;
    for (const Eigen::Vector3f& point : scan.points)
      farthest = std::max(farthest, (pose * point - truth * point).norm());
    least = std::min(least, farthest);
  }
  return least;
}

TEST(CongruentPairs, TwoSurfelsOfTheModelGiveItsPose) {
  const Surfels model = randomSurfels(300, Random(7));
  const Surfels scan = someMotion(2).inverse().apply(model, model.size());
  EXPECT_LT(nearestTo(someMotion(2), congruentPairAlignments(scan.subset({5, 90}), model, 1), scan),
            1e-3F);
}

TEST(PrincipalBox, OneFaceOfABoxIsLaidAgainstItsSide) {
  const Surfels box = coarseToFine(makeSurface(boxMesh(0.2F, 0.1F, 0.05F), {2000}));
  std::vector<std::uint32_t> top;
  for (std::uint32_t i = 0; i < box.size(); ++i) {
    if (box.normals[i].z() > 0.9F)
      top.push_back(i);
  }
  const Surfels scan = someMotion(2).inverse().apply(box.subset(top), top.size());
  const std::vector<Alignment> poses = boxAlignments(PrincipalBox(scan), PrincipalBox(box), 1);
  EXPECT_EQ(poses.size(), 4);
  EXPECT_LT(nearestTo(someMotion(2), poses, scan), 0.01F);
}

// The first values of a descriptor, straight from their definition.
TEST(ShellDescriptor, ShellsHoldTheirWeightedShareAndHistogram) {
  const Surfels surface = randomSurfels(300, Random(6));
  const auto unit = [](float x) { return std::clamp(x, 0.F, 1.F); };
  const auto tent = [&](float x, int bins, int bin) {
    return std::max(0.F,
                    1 - std::abs(unit(x) * static_cast<float>(bins - 1) - static_cast<float>(bin)));
  };
  forEachVectorTarget([&] {
    const ShellFeatures features = describeShells(surface, 0.9F, 1);
    float total = 0;
    float inner = 0;
    std::array<float, 7> elevations{};
    for (std::size_t i = 0; i < surface.size(); ++i) {
      const Eigen::Vector3f d = (surface.points[i] - surface.points[0]) / 0.9F;
      const float weight =
          unit(0.6F + 0.8F * surface.normals[i].dot(features.axes[0])) * unit(10 * (1 - d.norm()));
      const float in_first = weight * tent((d.norm() - 0.2F) / 0.7F, 4, 0);
      const float rise = d.dot(features.axes[0]) / (d.norm() + 0.05F);
      total += weight;
      inner += in_first;
      for (int bin = 0; bin < 7; ++bin)
        elevations[bin] += in_first * tent(0.5F + 0.75F * rise / (std::abs(rise) + 0.5F), 7, bin);
    }
    EXPECT_NEAR(features.descriptors(0, 1), std::sqrt(inner / total), 1e-3F);
    for (int bin = 0; bin < 7; ++bin)
      EXPECT_NEAR(features.descriptors(0, 2 + bin),
                  std::sqrt(elevations[bin] / (inner + 0.05F * total) + 0.002F), 1e-3F);
  });
}

TEST(ShellDescriptor, IgnoresPoseAndSizeButNotMirroring) {
  const Surfels surface = coarseToFine(makeSurface(block(0), {1500}));
  const Matrix plain = describeShells(surface, 0.04F, 20).descriptors;
  Alignment motion = someMotion(2);
  motion.scale = 3;
  Alignment mirror;
  mirror.rotation(0, 0) = -1;
  const auto change_by = [&](const Alignment& map) {
    const Surfels mapped = map.apply(surface, surface.size());
    return (describeShells(mapped, 0.04F * map.scale, 20).descriptors.eigen() - plain.eigen())
        .norm();
  };
  forEachVectorTarget([&] {
    EXPECT_LT(change_by(motion), 0.02F);
    EXPECT_GT(change_by(mirror), 1.F);
  });
}

TEST(RangeView, TellsWhatIsConfirmedHiddenAndSeenThrough) {
  Points wall;
  for (int i = 0; i < 100 * 100; ++i)
    wall.emplace_back(Eigen::Vector3i(i % 100 - 50, i / 100 - 50, 500).cast<float>() * 0.002F);
  const RangeView range(wall, Eigen::Vector3f::Zero(), 0.003F, 0);
  const DenseModel plate(boxMesh(0.1F, 0.1F, 0.001F));
  const auto at = [&](float x, float z) {
    return range.compare(plate, {Eigen::Matrix3f::Identity(), {-x, 0, -z}}, 0.003F);
  };
  EXPECT_FLOAT_EQ(at(0, 1).shares.confirmed, 1);
  EXPECT_EQ(at(0, 1).shares.outlined, 0);
  EXPECT_FLOAT_EQ(at(0, 1.1F).shares.hidden, 1);
  EXPECT_GT(at(0, 0.9F).shares.violated, 0.85F);
  EXPECT_TRUE(at(0, 0.9F).hides({0, 0, 1}));
  EXPECT_NEAR(at(0.1F, 1).shares.confirmed, 0.5F, 0.05F);
}

}  // namespace
}  // namespace shapeseek::test
