#include <shapeseek/registration/consensus.h>

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "registration/consensus.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "common/vector3-inl.h"

HWY_BEFORE_NAMESPACE();
namespace shapeseek::HWY_NAMESPACE {

// A bit for each match.
struct MatchSet {
  std::array<std::uint64_t, kMostPlaceMatches / 64> words{};

  HWY_INLINE void insert(std::size_t i) { words[i / 64] |= std::uint64_t{1} << (i % 64); }
  HWY_INLINE bool contains(std::size_t i) const { return ((words[i / 64] >> (i % 64)) & 1U) != 0; }

  HWY_INLINE MatchSet operator&(MatchSet other) const {
    for (std::size_t w = 0; w < words.size(); ++w)
      other.words[w] &= words[w];
    return other;
  }

  HWY_INLINE std::size_t size() const {
    std::size_t count = 0;
    for (const std::uint64_t word : words)
      count += hwy::PopCount(word);
    return count;
  }
};

struct MatchColumns {
  explicit MatchColumns(const std::vector<PlaceMatch>& matches) {
    for (std::size_t i = 0; i < std::min(matches.size(), kMostPlaceMatches); ++i) {
      scan_points.set(i, matches[i].scan_point);
      scan_normals.set(i, matches[i].scan_normal);
      model_points.set(i, matches[i].model_point);
      model_normals.set(i, matches[i].model_normal);
      slacks[i] = matches[i].slack;
    }
  }

  PointColumns scan_points{kMostPlaceMatches, 0};
  PointColumns scan_normals = scan_points;
  PointColumns model_points = scan_points;
  PointColumns model_normals = scan_points;
  float slacks[kMostPlaceMatches]{};  // Zero past the last match, where nothing agrees.
};

// What a rigid motion keeps of two oriented points: a length, three more lengths, and a cosine.
struct PairInvariants {
  Floats distance, rise, fall, twist, cosine;

  HWY_INLINE PairInvariants(const Vector3& offset, const Vector3& normal, const Vector3& other)
      : distance(hn::Sqrt(dot(offset, offset))),
        rise(dot(offset, normal)),
        fall(dot(offset, other)),
        twist(dot(offset, cross(normal, other))),
        cosine(dot(normal, other)) {}
};

HWY_INLINE MatchSet agreeingWith(const PlaceMatch& match, const MatchColumns& all,
                                 std::size_t size) {
  constexpr float kAngleSlack = 0.25F;  // In radians: how far normals of right matches differ.
  MatchSet agreeing;
  for (std::size_t j = 0; j < size; j += hn::Lanes(kFloats)) {
    const PairInvariants scan(load3(all.scan_points, j) - broadcast3(match.scan_point),
                              broadcast3(match.scan_normal), load3(all.scan_normals, j));
    const PairInvariants model(load3(all.model_points, j) - broadcast3(match.model_point),
                               broadcast3(match.model_normal), load3(all.model_normals, j));
    const Floats own_slack = hn::LoadU(kFloats, all.slacks + j);
    const Floats slack = own_slack + splat(match.slack);
    const Floats leaning =
        hn::Max(hn::Max(hn::AbsDiff(scan.rise, model.rise), hn::AbsDiff(scan.fall, model.fall)),
                hn::AbsDiff(scan.twist, model.twist));
    auto agrees = hn::And(hn::AbsDiff(scan.distance, model.distance) < slack, own_slack > splat(0));
    agrees = hn::And(agrees, scan.distance > splat(2) * slack);  // Nearer places agree by chance.
    agrees = hn::And(agrees,
                     leaning < hn::MulAdd(scan.distance, splat(kAngleSlack), splat(0.5F) * slack));
    agrees = hn::And(agrees, hn::AbsDiff(scan.cosine, model.cosine) < splat(1.4F * kAngleSlack));
    std::uint64_t bits = 0;
    hn::StoreMaskBits(kFloats, agrees, reinterpret_cast<std::uint8_t*>(&bits));
    agreeing.words[j / 64] |= bits << (j % 64);
  }
  return agreeing;
}

// Adds, again and again, the candidate that leaves the most candidates.
HWY_INLINE std::vector<std::size_t> growClique(std::size_t seed,
                                               const std::vector<MatchSet>& agreeing) {
  constexpr std::size_t kEnough =
      12;  // More matches hardly improve a pose that ICP refines anyway.
  std::vector<std::size_t> clique{seed};
  clique.reserve(kEnough);
  for (MatchSet candidates = agreeing[seed]; candidates.size() > 0 && clique.size() < kEnough;) {
    std::size_t best = 0;
    for (std::size_t w = 0; w < candidates.words.size(); ++w) {
      for (std::uint64_t bits = candidates.words[w]; bits != 0; bits &= bits - 1) {
        const std::size_t j = 64 * w + hwy::Num0BitsBelowLS1Bit_Nonzero64(bits);
        best = std::max(best, ((candidates & agreeing[j]).size() + 1) * kMostPlaceMatches - 1 - j);
      }
    }
    clique.push_back(kMostPlaceMatches - 1 - best % kMostPlaceMatches);
    candidates = candidates & agreeing[clique.back()];
  }
  return clique;
}

void findCliques(const std::vector<PlaceMatch>& matches, std::size_t count,
                 std::vector<std::vector<std::size_t>>& cliques) {
  const std::size_t size = std::min(matches.size(), kMostPlaceMatches);
  const MatchColumns columns(matches);
  std::vector<MatchSet> agreeing(size);
  std::vector<std::size_t> degrees(size);
  for (std::size_t i = 0; i < size; ++i) {
    agreeing[i] = agreeingWith(matches[i], columns, size);
    degrees[i] = agreeing[i].size();
  }

  while (cliques.size() < count && size > 0) {
    const std::size_t seed = std::max_element(degrees.begin(), degrees.end()) - degrees.begin();
    if (degrees[seed] == 0)
      break;
    const std::vector<std::size_t>& clique = cliques.emplace_back(growClique(seed, agreeing));
    MatchSet members;
    for (const std::size_t member : clique)
      members.insert(member);
    // A match that agrees with most of a large clique would only find it again.
    for (std::size_t i = 0; i < size; ++i) {
      if (members.contains(i) ||
          (clique.size() > 5 && 4 * (members & agreeing[i]).size() >= 3 * clique.size()))
        degrees[i] = 0;
    }
  }
}

}  // namespace shapeseek::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace shapeseek {
namespace {

// The rotation nearest to a matrix: its polar factor, by Newton's iteration. The cofactors added
// first mend a matrix of rank two, as matches on a plane give.
Eigen::Matrix3f nearestRotation(Eigen::Matrix3f matrix) {
  const auto cofactors = [](const Eigen::Matrix3f& m) {
    Eigen::Matrix3f result;
    result << m.col(1).cross(m.col(2)), m.col(2).cross(m.col(0)), m.col(0).cross(m.col(1));
    return result;
  };
  for (int round = 0; round < 6; ++round) {
    const Eigen::Matrix3f other = cofactors(matrix);
    matrix = matrix.normalized() + other.normalized();
  }
  return Eigen::Quaternionf(Eigen::Matrix3f(0.5F * std::sqrt(3.F) * matrix))
      .normalized()
      .toRotationMatrix();
}

// Kabsch's least squares, with the normals as further directions to be turned onto each other.
Alignment fitAlignment(const std::vector<PlaceMatch>& matches,
                       const std::vector<std::size_t>& clique) {
  Eigen::Vector3f scan_mean = Eigen::Vector3f::Zero();
  Eigen::Vector3f model_mean = Eigen::Vector3f::Zero();
  for (const std::size_t i : clique) {
    scan_mean += matches[i].scan_point / clique.size();
    model_mean += matches[i].model_point / clique.size();
  }
  Eigen::Matrix3f products = Eigen::Matrix3f::Zero();
  for (const std::size_t i : clique) {
    const PlaceMatch& match = matches[i];
    products += (match.model_point - model_mean) * (match.scan_point - scan_mean).transpose() /
                    (match.slack * match.slack) +
                30 * match.model_normal * match.scan_normal.transpose();
  }
  const Eigen::Matrix3f rotation = nearestRotation(products);
  return {rotation, model_mean - rotation * scan_mean};
}

}  // namespace

HWY_EXPORT(findCliques);

std::vector<Alignment> consensusAlignments(const std::vector<PlaceMatch>& matches,
                                           std::size_t count) {
  std::vector<std::vector<std::size_t>> cliques;
  HWY_DYNAMIC_DISPATCH(findCliques)(matches, count, cliques);
  std::vector<Alignment> alignments;
  alignments.reserve(cliques.size());
  for (const std::vector<std::size_t>& clique : cliques)
    alignments.push_back(fitAlignment(matches, clique));
  return alignments;
}

}  // namespace shapeseek
#endif
