#include "decision/absence.h"

#include <shapeseek/geometry/kd_tree.h>
#include <shapeseek/geometry/sampling.h>

#include <algorithm>
#include <ranges>

namespace shapeseek {
namespace {

// A sample of the mesh in the model's frame, with the normals of its winding.
Surfels placedSkin(const Scan& scan, const Alignment& model_from_scan) {
  constexpr std::size_t kSamples = 8000;
  Random random(0);
  MeshSample sample = sampleMesh(*scan.mesh, kSamples, random);
  for (Eigen::Vector3f& point : sample.points)
    point = scan.working(*scan.mesh, point);
  const auto unit = static_cast<float>(scan.mesh->unit.value_or(1));
  return model_from_scan.apply(
      {std::move(sample.points), std::move(sample.normals), sample.area * unit * unit}, kSamples);
}

// The part of the skin that is not outside the solid, and near to no facet that faces its way.
Surfels crossingFaces(const Surfels& skin, const SignedSurface& solid, float tolerance) {
  constexpr float kLeastCosine = 0.55F;  // A rounded edge is nearer than that to one of its faces.
  const float reach = 1.5F * skin.spacing() + tolerance;
  std::vector<std::uint32_t> crossing;
  for (std::uint32_t i = 0; i < skin.size(); ++i) {
    if (!solid.hasFacetLike(skin.points[i], skin.normals[i], kLeastCosine, reach) &&
        solid.footOf(skin.points[i]).distance < tolerance)
      crossing.push_back(i);
  }
  return skin.subset(crossing);
}

}  // namespace

Absence findAbsence(const Scan& scan, const SignedSurface& solid, const Surfels& model,
                    const Alignment& model_from_scan, float tolerance) {
  Absence absence{std::vector<float>(model.size())};
  if (!scan.mesh)
    return absence;
  const Surfels skin = placedSkin(scan, model_from_scan);
  const float spacing = skin.spacing();
  const KdTree of_skin(skin.points);
  std::vector<std::pair<std::size_t, float>> far;
  float agreement = 0;  // Above 0 if the mesh is wound to face out.
  for (std::size_t i = 0; i < model.size(); ++i) {
    const auto [nearest, squared] = of_skin.nearest(model.points[i]);
    if (const float distance = std::sqrt(squared); distance > 1.3F * spacing + tolerance)
      far.emplace_back(i, distance);
    else
      agreement += model.normals[i].dot(skin.normals[nearest]);
  }

  const Surfels faces = far.empty() ? Surfels() : crossingFaces(skin, solid, tolerance);
  const KdTree of_faces(faces.points);
  std::vector<bool> is_fracture(faces.size());
  for (const auto& [i, distance] : far) {
    // A stray triangle may face any way, so several must agree.
    constexpr std::size_t kWitnesses = 5;
    std::vector<KdTree::Neighbour> witnesses = of_faces.nearest(model.points[i], kWitnesses);
    std::erase_if(witnesses, [&](const KdTree::Neighbour& one) {
      const Eigen::Vector3f offset = model.points[i] - faces.points[one.index];
      return offset.norm() > 1.2F * distance + 4 * spacing ||
             std::copysign(1.F, agreement) * offset.normalized().dot(faces.normals[one.index]) <
                 0.3F;
    });
    if (2 * witnesses.size() < kWitnesses) {
      absence.unscanned += 1 / static_cast<float>(model.size());
      continue;
    }
    absence.heights[i] = distance;
    for (const KdTree::Neighbour& one : witnesses)
      is_fracture[one.index] = true;
  }
  absence.fracture = static_cast<float>(std::ranges::count(is_fracture, true)) / skin.size();
  return absence;
}

}  // namespace shapeseek
