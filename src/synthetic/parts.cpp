#include <shapeseek/synthetic/parts.h>

#include <shapeseek/common/error.h>

#include "synthetic/workshop.h"

#include <format>

namespace shapeseek {

Part makePart(std::size_t number, const PartOptions& options) {
  using namespace synthetic;  // NOLINT(google-build-using-namespace)
  // In the order of kPartFamilies.
  constexpr std::array<void (*)(Workshop&), kPartFamilies.size()> kMakers{
      makeGear,  makeBracket, makeFlange,  makeFitting, makeFigure,
      makeLever, makeBolt,    makeHousing, makeShaft,   makeHandwheel};
  if (options.segments < 12)
    throw UsageError("a part needs at least 12 segments to a circle");
  const std::size_t family = number % kPartFamilies.size();
  Workshop shop(number, options);
  kMakers[family](shop);
  Part part{std::format("{}-{:05}", kPartFamilies[family].name, number), kPartFamilies[family],
            transformed(std::move(shop.mesh), Pose::Identity(), 1e-3)};
  part.mesh.unit = 1;
  return part;
}

Part makePart(std::string_view family, std::size_t member, const PartOptions& options) {
  for (std::size_t i = 0; i < kPartFamilies.size(); ++i) {
    if (kPartFamilies[i].name == family)
      return makePart(member * kPartFamilies.size() + i, options);
  }
  throw UsageError(std::format("there is no family of parts named \"{}\"", family));
}

Shape mirrored(Shape shape) {
  for (Points* vectors : {&shape.points, &shape.normals}) {
    for (Eigen::Vector3f& vector : *vectors)
      vector.x() = -vector.x();
  }
  for (Triangle& triangle : shape.triangles)
    std::swap(triangle[1], triangle[2]);
  shape.origin.x() = -shape.origin.x();
  if (shape.sensor) {
    const Eigen::DiagonalMatrix<double, 4> flip(-1, 1, 1, 1);
    shape.sensor->matrix() = flip * shape.sensor->matrix() * flip;
  }
  return shape;
}

}  // namespace shapeseek
