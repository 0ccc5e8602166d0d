#include <shapeseek/common/kernels.h>
#include <shapeseek/common/parallel.h>
#include <shapeseek/common/statistics.h>
#include <shapeseek/features/shell_descriptor.h>
#include <shapeseek/geometry/point_grid.h>
#include <shapeseek/registration/consensus.h>
#include <shapeseek/registration/icp.h>

#include "matching/bent_matching.h"

namespace shapeseek {
namespace {

// The descriptors' reach, by the root of the smaller area. More tells places apart, but bends.
constexpr float kMatchingSupport = 0.3F;
// Areas that differ by less than this factor are taken to be the same surface.
constexpr float kSameArea = 1.2F;
constexpr float kContactReach = 4;  // In spacings. Farther lets ICP mend worse starts, more slowly.
constexpr std::size_t kRigidTrials = 24;
constexpr std::size_t kTrialPlaces = 128;
// The agreement above which nothing is taken to have bent.
constexpr float kRigidAgreement = 0.8F;

Matrix centredShells(const Surfels& surface, float radius) {
  Matrix rows = describeShells(surface, radius, kMatchedPlaces).descriptors;
  const Eigen::RowVectorXf mean = rows.eigen().colwise().mean();
  for (auto row : rows.eigen().rowwise())
    row = (row - mean).normalized();
  return rows;
}

std::vector<SizeGuess> guessSizes(const Surfels& source, const Surfels& target) {
  std::vector<SizeGuess> guesses{{std::sqrt(target.area / source.area), {}}};
  if (target.area > kSameArea * source.area)
    guesses.push_back({1, {}});
  const float radius = kMatchingSupport * std::sqrt(source.area);
  const Matrix of_source = centredShells(source, radius);
  for (SizeGuess& guess : guesses)
    guess.likeness = multiply(of_source, centredShells(target, guess.scale * radius).transposed());
  return guesses;
}

class RigidFit {
 public:
  RigidFit(const Surfels& source, const Surfels& target)
      : source_(source), target_(target), grid_(target.points, kContactReach * target.spacing()) {}

  // The best alignment that any of the guesses leads to, with its agreement.
  std::pair<Alignment, float> best(const std::vector<SizeGuess>& guesses) const {
    std::vector<Alignment> trials;
    for (const SizeGuess& guess : guesses) {
      Alignment resize;
      resize.scale = guess.scale;
      for (const Alignment& rigid : consensusAlignments(placeMatches(guess), kRigidTrials))
        trials.push_back(rigid * resize);
    }
    std::vector<float> merits(trials.size());
    parallelFor(trials.size(),
                [&](std::size_t i) { merits[i] = refine(trials[i], kTrialPlaces, 3); });
    std::pair<Alignment, float> best{{}, 0};
    for (const std::size_t i : largest(merits, 4)) {
      if (const float merit = refine(trials[i], kMatchedPlaces, 1.5F); merit > best.second)
        best = {trials[i], merit};
    }
    return best;
  }

  std::vector<PointPair> pairs(const Alignment& alignment) const {
    const Correspondences found = pair(alignment.apply(source_, kMatchedPlaces));
    const std::vector<float> distances = found.distances();
    const std::vector<float> heights = found.heights();
    std::vector<PointPair> pairs;
    for (std::size_t i = 0; i < distances.size(); ++i) {
      if (const float score = 1 - distances[i] / target_.spacing(); score > 0)
        pairs.push_back(
            {source_.points[i], found.scan().points[i] - heights[i] * found.normal(i), score});
    }
    return pairs;
  }

 private:
  std::vector<PlaceMatch> placeMatches(const SizeGuess& guess) const {
    const float slack = 0.6F * target_.first(kMatchedPlaces).spacing();
    std::vector<PlaceMatch> matches;
    for (std::size_t s = 0; s < std::min(guess.likeness.rows(), kMostPlaceMatches); ++s) {
      Eigen::Index t = 0;
      guess.likeness.eigen().row(Eigen::Index(s)).maxCoeff(&t);
      matches.push_back({guess.scale * source_.points[s], source_.normals[s], target_.points[t],
                         target_.normals[t], slack});
    }
    return matches;
  }

  Correspondences pair(Surfels moved) const {
    const std::vector<std::uint32_t> nearest = grid_.nearest(moved.points);
    return {std::move(moved), target_, nearest, target_.spacing()};
  }

  // ICP, whose tolerance starts at `width` spacings and narrows. Returns the agreement.
  float refine(Alignment& alignment, std::size_t count, float width) const {
    const float given = alignment.scale;
    IcpOptions options{{}, given != 1};
    for (int round = 0; round < 6; ++round, width *= 0.8F)
      options.schedule.push_back({count, 1, width * target_.spacing() / given});
    alignment = icp(
        source_, [this](Surfels moved, float) { return pair(std::move(moved)); }, alignment,
        options);
    // Shrunk far enough, anything lies on anything.
    return alignment.scale * kSameArea < given
               ? 0
               : pair(alignment.apply(source_, count)).agreement(target_.spacing());
  }

  const Surfels& source_;
  const Surfels& target_;
  PointGrid grid_;
};

}  // namespace

SurfaceMatch matchSurfaces(const Surfels& first, const Surfels& second) {
  if (first.area > second.area) {
    SurfaceMatch match = matchSurfaces(second, first);
    for (PointPair& pair : match.pairs)
      std::swap(pair.first, pair.second);
    if (match.second_from_first)
      match.second_from_first = match.second_from_first->inverse();
    return match;
  }
  const std::vector<SizeGuess> guesses = guessSizes(first, second);
  const RigidFit fit(first, second);
  const auto [alignment, agreement] = fit.best(guesses);
  if (agreement > kRigidAgreement)
    return {fit.pairs(alignment), alignment};
  return {matchBent(first.first(kMatchedPlaces), second.first(kMatchedPlaces), guesses), {}};
}

}  // namespace shapeseek
