#include "synthetic/gauge_parts.h"

#include <algorithm>
#include <format>
#include <ranges>

#include "geometry/signed_surface.h"
#include "synthetic/solids.h"

namespace shapeseek::synthetic {
namespace {

// Whether the distance from the part grows evenly on both sides of the surface, all over the flaw.
bool hasRoom(const Flaw& flaw, const Eigen::Vector3f& normal, const SignedSurface& solid) {
  const float depth = 1.2F * std::abs(flaw.depth);
  return std::ranges::all_of(std::views::iota(0, 9), [&](int i) {
    const Eigen::Vector3f aside =
        Eigen::AngleAxisf(0.785F * static_cast<float>(i), normal) * normal.unitOrthogonal();
    const SignedSurface::Foot foot = solid.footOf(flaw.place + (i > 0 ? flaw.radius : 0) * aside);
    return foot.normal.dot(normal) > 0.9F &&
           solid.footOf(foot.point + depth * foot.normal).distance > 0.98F * depth &&
           solid.footOf(foot.point - depth * foot.normal).distance < -0.98F * depth;
  });
}

}  // namespace

void knock(const Flaw& dent, const Eigen::Vector3f& normal, Points& points) {
  for (Eigen::Vector3f& point : points) {
    const float share = (point - dent.place).squaredNorm() / (dent.radius * dent.radius);
    point -= dent.depth * std::pow(std::max(1 - share, 0.F), 2.F) * normal;
  }
}

std::optional<FlawedCloud> flawedCloud(const Shape& part, float depth, float noise,
                                       Random& random) {
  constexpr std::size_t kPoints = 200'000;
  constexpr std::size_t kAttempts = 500;
  Shape plain = part;
  plain.unit.reset();
  const Surface surface = makeSurface(plain, {kPoints, random.bits()});
  const SignedSurface solid(surface);
  // A scanner must resolve it.
  const float radius = std::max(random.uniform(3, 6), 12 * surface.spacing);
  for (std::size_t i = 0; i < kAttempts; ++i) {
    const Flaw flaw{Flaw::Kind::kDent, surface.points[i], radius, depth};
    if (depth != 0 && !hasRoom(flaw, surface.normals[i], solid))
      continue;
    FlawedCloud flawed{{}, flaw};
    flawed.cloud.unit = part.unit;
    flawed.cloud.points = surface.points;
    knock(flaw, surface.normals[i], flawed.cloud.points);
    const Eigen::Vector3f shift = surface.shape->origin.cast<float>();
    for (auto [point, normal] : std::views::zip(flawed.cloud.points, surface.normals))
      point += shift + noise * random.normal() * normal;
    flawed.flaw.place += shift;
    return flawed;
  }
  return std::nullopt;
}

std::vector<GradedBolt> gradedBolts() {
  constexpr std::array kDiameters{4., 5., 6., 8., 10., 12., 16., 20.};
  constexpr std::array kLengths{8.,  10., 12., 16., 20., 25.,  30.,  35.,  40.,  45., 50.,
                                55., 60., 70., 80., 90., 100., 110., 120., 140., 160.};
  std::vector<GradedBolt> bolts;
  for (const auto [d, diameter] : std::views::enumerate(kDiameters)) {
    for (const auto [l, length] : std::views::enumerate(kLengths)) {
      if (length < 2 * diameter || length > 8 * diameter)
        continue;
      Shape mesh = extrude(circle({0, 0}, 0.9 * diameter, 6), {}, -0.65 * diameter, 0);
      const double chamfer = 0.08 * diameter;
      append(mesh, revolve({{0, -chamfer},
                            {diameter / 2, -chamfer},
                            {diameter / 2, length - chamfer},
                            {diameter / 2 - chamfer, length},
                            {0, length}},
                           48));
      mesh.unit = 1e-3;
      bolts.push_back({std::format("M{}x{}", diameter, length), static_cast<int>(d),
                       static_cast<int>(l), std::move(mesh)});
    }
  }
  return bolts;
}

}  // namespace shapeseek::synthetic
