#include "matching/bent_matching.h"

#include <shapeseek/common/kernels.h>
#include <shapeseek/common/parallel.h>
#include <shapeseek/common/statistics.h>

#include "matching/surface_distances.h"

namespace shapeseek {
namespace {

// Lengths here are in units of the root of the source's area.
constexpr std::size_t kAnchors = 96;   // The source's places that every other is placed by.
constexpr std::size_t kProposals = 4;  // The most similar target places of each.
constexpr std::size_t kStarts = 16;  // Symmetric limbs give several good maps; more find the best.
constexpr int kSettlings = 4;        // Of placing the anchors by each other.
constexpr float kDistanceSlack = 0.04F;  // How much a short distance may change,
constexpr float kStretch = 0.06F;        // and a long one besides, as a share of its length.
constexpr float kTwistReach = 0.3F;      // Handedness survives bending about this far,
constexpr float kTwistSlack = 0.5F;      // and changes by about this much.
// Of the descriptors' cosine against the layout. More tells similar limbs apart, but bends worse.
constexpr float kLikenessWeight = 0.5F;
constexpr float kLeastFit = 0.5F;  // A place that fits worse is left out.
// A map of less merit is none. Of bending shapes, five in six pairs of one class reach it, and one
// in six of different classes.
constexpr float kLeastMerit = 0.8F;

struct Anchor {
  std::size_t source;
  std::size_t target;
};

// Which way the normal winds from one place to another. A mirror changes the sign.
float twistOf(const Surfels& surface, std::size_t i, std::size_t j) {
  return surface.normals[i]
      .cross(surface.normals[j])
      .dot((surface.points[j] - surface.points[i]).normalized());
}

// Where each anchor goes, and how much it is trusted.
struct AnchorMap {
  std::vector<Anchor> anchors;
  Eigen::VectorXf trust;
  float merit = 0;
};

class BentMatcher {
 public:
  BentMatcher(const Surfels& source, const Surfels& target, const Matrix& on_source,
              const Matrix& on_target, const SizeGuess& guess)
      : source_(source),
        target_(target),
        likeness_(guess.likeness),
        on_source_(on_source.eigen() / std::sqrt(source.area)),
        on_target_(on_target.eigen() / (guess.scale * std::sqrt(source.area))) {}

  // Grows a map from each of several proposals, none of which an earlier map explains.
  AnchorMap bestMap() const {
    std::vector<Anchor> proposals;
    for (std::size_t s = 0; s < on_source_.rows(); ++s) {
      for (const std::size_t t :
           largest(std::vector(likeness_.row(s), likeness_.row(s + 1)), kProposals))
        proposals.push_back({s, t});
    }
    const Matrix agreement = agreementOf(proposals);
    Eigen::VectorXf promise = agreement.eigen().rowwise().sum();
    std::vector<AnchorMap> maps(kStarts);
    for (AnchorMap& map : maps) {
      Eigen::Index start = 0;
      promise.maxCoeff(&start);
      map = {proposals, agreement.eigen().row(start)};
      for (int round = 0; round < 4; ++round) {
        map.trust = map.trust.cwiseProduct(agreement.eigen() * map.trust);
        map.trust /= map.trust.maxCoeff();
      }
      promise.array() *=
          1 - agreement.eigen().row(start).transpose().array() * map.trust.array().sqrt();
      promise[start] = 0;
    }
    parallelFor(maps.size(), [&](std::size_t i) { settle(maps[i]); });
    return *std::max_element(maps.begin(), maps.end(),
                             [](const auto& a, const auto& b) { return a.merit < b.merit; });
  }

  std::vector<PointPair> pairs(const AnchorMap& map) const {
    std::vector<PointPair> pairs;
    for (const auto& [anchor, misfit] : place(map, source_.size())) {
      if (const float fit = std::exp(-misfit); fit > kLeastFit)
        pairs.push_back(
            {source_.points[anchor.source], target_.points[anchor.target], std::min(fit, 1.F)});
    }
    return pairs;
  }

 private:
  // For each two anchors, from 0 to 1: do they keep their distance and their handedness?
  Matrix agreementOf(const std::vector<Anchor>& anchors) const {
    Matrix errors(anchors.size(), anchors.size());
    for (std::size_t i = 0; i < anchors.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        const Anchor a = anchors[i];
        const Anchor b = anchors[j];
        const float distance = on_source_(a.source, b.source);
        const float change =
            (distance - on_target_(a.target, b.target)) / (kDistanceSlack + kStretch * distance);
        const float twist =
            distance < kTwistReach
                ? (twistOf(source_, a.source, b.source) - twistOf(target_, a.target, b.target)) /
                      kTwistSlack
                : 0;
        errors(i, j) = errors(j, i) = std::min(change * change + twist * twist, 30.F);
      }
    }
    return Matrix((-errors.eigen()).array().exp().matrix());
  }

  void settle(AnchorMap& map) const {
    for (int round = 0; round < kSettlings; ++round) {
      std::vector<Anchor> anchors;
      for (const auto& placed : place(map, on_source_.rows()))
        anchors.push_back(placed.first);
      const Eigen::VectorXf agreement = agreementOf(anchors).eigen().rowwise().mean();
      map = {anchors, (agreement / agreement.maxCoeff()).array().pow(4), agreement.mean()};
    }
    for (const auto [s, t] : map.anchors)
      map.merit += kLikenessWeight * likeness_(s, t) / static_cast<float>(map.anchors.size());
  }

  // For each of the source's first places, the target's place that is most like it and whose
  // distances e to the anchors best keep its own d; and the mean of ((d - e) / slack)^2 there. That
  // mean is a polynomial in e, so one matrix product has it for every two places.
  std::vector<std::pair<Anchor, float>> place(const AnchorMap& map, std::size_t count) const {
    const std::vector<std::size_t> used =
        largest(std::vector(map.trust.begin(), map.trust.end()), kAnchors);
    Matrix factors(count, 2 * used.size() + 1);
    Matrix powers(factors.cols(), target_.size());
    powers.eigen().bottomRows(1).setOnes();
    for (std::size_t k = 0; k < used.size(); ++k) {
      const auto distances = on_target_.eigen().row(Eigen::Index(map.anchors[used[k]].target));
      powers.eigen().middleRows(Eigen::Index(2 * k), 2) << distances, distances.cwiseAbs2();
    }
    for (std::size_t s = 0; s < count; ++s) {
      float total = 0;
      for (std::size_t k = 0; k < used.size(); ++k) {
        const float d = on_source_(map.anchors[used[k]].source, s);
        const float slack = kDistanceSlack + kStretch * d;
        const float weight = map.trust[Eigen::Index(used[k])] / (slack * slack);
        factors(s, 2 * k) = -2 * d * weight;
        factors(s, 2 * k + 1) = weight;
        factors(s, 2 * used.size()) += d * d * weight;
        total += map.trust[Eigen::Index(used[k])];
      }
      factors.eigen().row(Eigen::Index(s)) /= total;
    }
    const Matrix misfits = multiply(factors, powers);
    std::vector<std::pair<Anchor, float>> placed;
    for (Eigen::Index s = 0; s < misfits.eigen().rows(); ++s) {
      Eigen::Index t = 0;
      (misfits.eigen().row(s) - kLikenessWeight * likeness_.eigen().row(s)).minCoeff(&t);
      placed.emplace_back(Anchor{std::size_t(s), std::size_t(t)}, misfits.eigen()(s, t));
    }
    return placed;
  }

  const Surfels& source_;
  const Surfels& target_;
  const Matrix& likeness_;
  Matrix on_source_;  // From each anchor to each place.
  Matrix on_target_;  // Between all places.
};

}  // namespace

std::vector<PointPair> matchBent(const Surfels& source, const Surfels& target,
                                 const std::vector<SizeGuess>& guesses) {
  const Matrix on_source = surfaceDistances(source, kAnchors);
  const Matrix on_target = surfaceDistances(target, target.size());
  std::vector<PointPair> pairs;
  float best = kLeastMerit;
  for (const SizeGuess& guess : guesses) {
    const BentMatcher matcher(source, target, on_source, on_target, guess);
    if (const AnchorMap map = matcher.bestMap(); map.merit > best) {
      best = map.merit;
      pairs = matcher.pairs(map);
    }
  }
  return pairs;
}

}  // namespace shapeseek
