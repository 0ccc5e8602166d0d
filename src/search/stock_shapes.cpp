#include "search/stock_shapes.h"

#include <shapeseek/common/random.h>

#include <cmath>

namespace shapeseek {
namespace {

// An exponent of 1 makes a section round, and one near 0 makes it square.
void addSuperellipsoid(Shape& mesh, const Eigen::Affine3f& placement, float around, float along) {
  constexpr std::uint32_t kMeridians = 16;
  constexpr std::uint32_t kParallels = 8;
  const auto arc = [](std::uint32_t step, float exponent) -> Eigen::Array2f {
    const double angle = 2 * M_PI * step / kMeridians;
    const Eigen::Array2f point = Eigen::Array2d(std::cos(angle), std::sin(angle)).cast<float>();
    return (point.abs() < 1e-6F).select(0.F, point.sign() * point.abs().pow(exponent));
  };
  const auto first = static_cast<std::uint32_t>(mesh.points.size());
  for (std::uint32_t row = 0; row <= kParallels; ++row) {
    const Eigen::Array2f profile = arc(row, along);
    for (std::uint32_t column = 0; column < kMeridians; ++column) {
      const Eigen::Array2f section = profile.y() * arc(column, around);
      mesh.points.push_back(placement * Eigen::Vector3f(section.x(), section.y(), profile.x()));
      if (row == kParallels)
        continue;
      const std::uint32_t here = first + row * kMeridians + column;
      const std::uint32_t next = first + row * kMeridians + (column + 1) % kMeridians;
      mesh.triangles.push_back({here, next, next + kMeridians});
      mesh.triangles.push_back({here, next + kMeridians, here + kMeridians});
    }
  }
}

}  // namespace

Shape stockShape(std::size_t number) {
  Random random(0, number);
  const bool is_squared = number % 2 == 0;  // Like a machined part, not like a grown thing.
  Shape mesh;
  Eigen::Affine3f placement = Eigen::Affine3f::Identity();
  for (std::size_t part = 0; part < 2 + number % 5; ++part) {
    const Eigen::Vector3f joint = placement * random.direction();
    placement = Eigen::Translation3f(joint);
    if (!is_squared)
      placement.rotate(random.pose().linear().cast<float>());
    Eigen::Vector3f half_sizes;
    for (float& size : half_sizes)
      size = std::exp(random.uniform(-2.5F, 0));
    placement.scale(half_sizes);
    const float around = random.below(2) == 0 ? 1 : 0.1F;
    addSuperellipsoid(mesh, placement, around, is_squared ? 0.1F : 1);
  }
  return mesh;
}

}  // namespace shapeseek
