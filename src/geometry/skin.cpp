#include "geometry/skin.h"

#include <shapeseek/geometry/sampling.h>

namespace shapeseek {

Skin skinOf(std::shared_ptr<const Shape> cleaned, const Shape& working) {
  constexpr std::size_t kSamples = 6000;
  const Shape& mesh = *cleaned;
  Random random(0);
  MeshSample sample = sampleMesh(mesh, kSamples, random);
  Skin skin{{std::move(sample.points), std::move(sample.normals), sample.area}, {}, std::move(cleaned)};

  // Around an inner vertex each neighbour comes up twice, and so cancels.
  std::vector<std::uint32_t> unpaired(mesh.points.size());
  for (const auto [a, b, c] : mesh.triangles) {
    unpaired[a] ^= b ^ c;
    unpaired[b] ^= a ^ c;
    unpaired[c] ^= a ^ b;
  }
  for (std::size_t i = 0; i < unpaired.size(); ++i) {
    if (unpaired[i] != 0)
      skin.rim.push_back(mesh.points[i]);
  }
  skin.rim = thinnedTo(skin.rim, kSamples, random);

  const auto unit = static_cast<float>(mesh.unit.value_or(1));
  const Eigen::Vector3f shift = (mesh.origin - working.origin).cast<float>();
  for (Points* points : {&skin.surface.points, &skin.rim}) {
    for (Eigen::Vector3f& point : *points)
      point = (point + shift) * unit;
  }
  skin.surface.area *= unit * unit;
  return skin;
}

}  // namespace shapeseek
