#include <shapeseek/common/statistics.h>
#include <shapeseek/geometry/sampling.h>
#include <shapeseek/matching/congruence.h>
#include <shapeseek/registration/icp.h>

#include "geometry/facet_tree.h"

namespace shapeseek {
namespace {

// More probes find smaller holes. Of so many, a few may be off, as on the slivers of a coarse mesh.
constexpr std::size_t kSolidProbes = 12000;
constexpr std::size_t kForgivenProbes = 2;
// Surfaces that cross at more than 60 degrees do not lie on each other, so the wall of a hole in a
// thin sheet counts.
constexpr float kSameFacingCosine = 0.5F;
// How far a proposed pose is off, in radii.
constexpr float kRoughReach = 0.06F;
// Each anchor of one shape proposes a pose with each of its partners on the other.
constexpr std::size_t kPoseAnchors = 8;
constexpr std::size_t kPartnersPerAnchor = 128;
// The test of a pose ends once this many probes are off.
constexpr std::size_t kMostOffProbes = 128;
// Each round settles one more near symmetry. A part is given up if the second leaves this share
// off.
constexpr int kCongruenceRounds = 4;
constexpr float kHopelessShare = 0.25F;

using Probes = std::vector<std::size_t>;

// One shape moved onto another.
struct Overlay {
  const Solid& from;
  const Solid& onto;

  // A cloud's normals are blurred at every edge.
  float leastCosine() const {
    return from.surface.shape->isMesh() && onto.surface.shape->isMesh() ? kSameFacingCosine : 0;
  }

  Surfels moved(const Alignment& pose, const Probes& probes) const {
    return pose.apply({select(from.surface.points, probes), select(from.surface.normals, probes)},
                      probes.size());
  }

  // The probes that are off the other surface, and the share that they stand for.
  std::pair<Probes, float> offProbes(const Alignment& pose, float tolerance) const {
    const Surface& surface = from.surface;
    Probes off;
    std::size_t i = 0;
    for (; i < surface.points.size() && off.size() < kMostOffProbes; ++i) {
      const auto is_within = [&](const Slack& own) {
        return onto.facets->touches(pose * surface.points[i], pose.rotation * surface.normals[i],
                                    leastCosine(), pose.scale * tolerance,
                                    {pose.scale * own.height, pose.scale * own.rim});
      };
      if (is_within({}))
        continue;
      const Facet* own = from.facets->nearest(surface.points[i], surface.normals[i], 0, tolerance);
      if (own == nullptr || !is_within(own->slack))
        off.push_back(i);
    }
    return {off, static_cast<float>(off.size()) / static_cast<float>(i)};
  }

  float roughFit(const Alignment& pose, const Probes& probes) const {
    const Surfels placed = moved(pose, probes);
    const std::vector<std::uint32_t> nearest = onto.grid.nearest(placed.points);
    float fit = 0;
    for (std::size_t i = 0; i < nearest.size(); ++i) {
      if (nearest[i] == PointGrid::kNone)
        continue;
      const float gap = (onto.surface.points[nearest[i]] - placed.points[i]).norm();
      fit += (1 - gap / onto.grid.reach()) *
             std::abs(onto.surface.normals[nearest[i]].dot(placed.normals[i]));
    }
    return fit;
  }

  Correspondences pair(Surfels placed, float reach) const {
    Surfels feet;
    std::vector<std::uint32_t> pairing(placed.size(), PointGrid::kNone);
    for (std::size_t i = 0; i < placed.size(); ++i) {
      if (const Facet* facet =
              onto.facets->nearest(placed.points[i], placed.normals[i], leastCosine(), reach)) {
        pairing[i] = feet.size();
        feet.points.push_back(facet->closest(placed.points[i]));
        feet.normals.push_back(facet->normal);
      }
    }
    return {std::move(placed), feet, pairing, 0.01F * reach};
  }

  // ICP with the given widths, in radii.
  Alignment refined(const Alignment& pose, const Probes& probes,
                    std::initializer_list<float> widths) const {
    IcpOptions options;
    for (const float share : widths)
      options.schedule.push_back({probes.size(), 1, share * onto.surface.radius / pose.scale});
    return icp(
        moved({}, probes),
        [this](Surfels placed, float width) { return pair(std::move(placed), 1.5F * width); }, pose,
        options);
  }
};

Probes firstProbes(const Solid& solid, std::size_t count) {
  Probes probes(std::min(count, solid.surface.points.size()));
  std::iota(probes.begin(), probes.end(), 0);
  return probes;
}

// `count` probes from all over, and half as many of those that earlier poses left off.
Probes testProbes(const Solid& solid, const Probes& witnesses, std::size_t count) {
  Probes probes = firstProbes(solid, count);
  const std::size_t extra = std::min(witnesses.size(), count / 2);
  for (std::size_t i = 0; i < extra; ++i)
    probes.push_back(witnesses[i * witnesses.size() / extra]);
  return probes;
}

// A probe as seen from its shape's centre.
struct Bearing {
  Eigen::Vector3f arm;
  Eigen::Vector3f normal;

  Bearing(const Surface& surface, std::size_t probe)
      : arm(surface.points[probe] - surface.centre), normal(surface.normals[probe]) {}

  // What no turn changes, each number weighted by how well it repeats.
  Eigen::Vector2f invariants(float radius) const {
    return {arm.norm() / radius, 0.25F * arm.normalized().dot(normal)};
  }

  Eigen::Matrix3f frame() const {
    Eigen::Matrix3f axes;
    axes.col(0) = arm.isZero(0) ? normal : arm.normalized();
    const Eigen::Vector3f across = axes.col(0).cross(normal);
    axes.col(1) = across.norm() > 1e-3F ? across.normalized() : axes.col(0).unitOrthogonal();
    axes.col(2) = axes.col(0).cross(axes.col(1));
    return axes;
  }
};

std::vector<Alignment> proposePoses(const Surface& one, const Probes& of_one, const Surface& other,
                                    const Probes& of_other, float scale) {
  std::vector<float> leverage;  // A probe that faces the centre fixes no turn.
  for (std::size_t i = 0; i < std::min(of_one.size(), 4 * kPoseAnchors); ++i) {
    const Bearing bearing(one, of_one[i]);
    leverage.push_back(bearing.arm.cross(bearing.normal).norm());
  }
  std::vector<Eigen::Vector2f> invariants;
  for (const std::size_t probe : of_other)
    invariants.push_back(Bearing(other, probe).invariants(other.radius));

  std::vector<Alignment> poses;
  for (const std::size_t chosen : largest(leverage, kPoseAnchors)) {
    const Bearing anchor(one, of_one[chosen]);
    const Eigen::Vector2f wanted = anchor.invariants(other.radius / scale);
    std::vector<float> likeness(invariants.size());
    for (std::size_t i = 0; i < likeness.size(); ++i)
      likeness[i] = -(invariants[i] - wanted).squaredNorm();
    for (const std::size_t partner : largest(likeness, kPartnersPerAnchor)) {
      const Eigen::Matrix3f turn =
          Bearing(other, of_other[partner]).frame() * anchor.frame().transpose();
      poses.push_back({turn, other.centre - scale * turn * one.centre, scale});
    }
  }
  return poses;
}

Alignment bestPose(const Overlay& overlay, std::vector<Alignment> poses, const Probes& witnesses) {
  for (const auto& [tested, kept] : {std::pair(12, 96), {96, 6}}) {
    const Probes probes = testProbes(overlay.from, witnesses, tested);
    std::vector<float> fits(poses.size());
    for (std::size_t i = 0; i < poses.size(); ++i)
      fits[i] = overlay.roughFit(poses[i], probes);
    poses = select(poses, largest(fits, kept));
  }
  const Probes probes = testProbes(overlay.from, witnesses, 96);
  const float width = 0.01F * overlay.onto.surface.radius;
  std::vector<float> agreements;
  for (Alignment& pose : poses) {
    pose = overlay.refined(pose, probes, {kRoughReach, 0.04F, 0.025F, 0.015F});
    agreements.push_back(overlay.pair(overlay.moved(pose, probes), 2 * width).agreement(width));
  }
  return overlay.refined(poses[largest(agreements, 1)[0]], testProbes(overlay.from, witnesses, 512),
                         {0.03F, 0.02F, 0.015F, 0.015F});
}

float rootArea(const Surface& surface) {
  return surface.spacing * std::sqrt(static_cast<float>(surface.points.size()));
}

}  // namespace

Solid::Solid(const Shape& shape)
    : surface(makeSurface(shape, {kSolidProbes})),
      grid(surface.points, kRoughReach * surface.radius),
      facets(std::make_shared<FacetTree>(surface)) {}

std::optional<Alignment> findCongruence(const Solid& one, const Solid& other,
                                        const CongruenceOptions& options, float scale) {
  const Overlay forth{one, other};
  const Overlay back{other, one};
  const float tolerance = options.tolerance * rootArea(one.surface);
  const Probes all_of_one = firstProbes(one, one.surface.points.size());
  const Probes all_of_other = firstProbes(other, other.surface.points.size());
  std::vector<Alignment> poses =
      proposePoses(one.surface, all_of_one, other.surface, all_of_other, scale);
  Probes witnesses;
  for (int round = 0; round < kCongruenceRounds; ++round) {
    Alignment pose = bestPose(forth, std::move(poses), witnesses);
    const auto [off_one, share] = forth.offProbes(pose, tolerance);
    if (round > 0 && share > kHopelessShare)
      break;
    const Probes off_other = back.offProbes(pose.inverse(), scale * tolerance).first;
    if (std::max(off_one.size(), off_other.size()) <= kForgivenProbes)
      return pose;
    // Every round's witnesses weigh about the same.
    witnesses.insert(witnesses.end(), off_one.begin(),
                     off_one.begin() + std::min<std::size_t>(off_one.size(), 32));
    poses = proposePoses(one.surface, off_one.empty() ? all_of_one : off_one, other.surface,
                         off_other.empty() ? all_of_other : off_other, scale);
    poses.push_back(pose);
  }
  return std::nullopt;
}

}  // namespace shapeseek
