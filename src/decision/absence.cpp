#include "decision/absence.h"

#include <shapeseek/geometry/kd_tree.h>

#include <ranges>

namespace shapeseek {

Absence findAbsence(const Skin& skin, const Surfels& model, const Alignment& model_from_scan,
                    float tolerance) {
  Absence absence{std::vector<float>(model.size())};
  if (skin.surface.size() == 0)
    return absence;
  const Surfels placed = model_from_scan.inverse().apply(model, model.size());
  const float spacing = skin.surface.spacing();
  const float reach = 1.5F * spacing + tolerance / model_from_scan.scale;
  const KdTree surface(skin.surface.points);
  const KdTree rim(skin.rim);

  std::vector<std::uint32_t> nearest;
  float agreement = 0;  // Above 0 if the mesh is wound to face out.
  for (const auto& [point, normal] : std::views::zip(placed.points, placed.normals)) {
    const KdTree::Neighbour found = surface.nearest(point);
    nearest.push_back(found.index);
    if (found.squared_distance < spacing * spacing)
      agreement += normal.dot(skin.surface.normals[found.index]);
  }
  const float each = 1 / static_cast<float>(model.size());
  for (std::size_t i = 0; i < model.size(); ++i) {
    const Eigen::Vector3f offset = placed.points[i] - skin.surface.points[nearest[i]];
    const float distance = offset.norm();
    if (distance <= reach)
      continue;
    const float height = std::copysign(1.F, agreement) * offset.dot(skin.surface.normals[nearest[i]]);
    if (!skin.rim.empty() &&
        std::sqrt(rim.nearest(placed.points[i]).squared_distance) < distance + 2 * spacing)
      absence.open += each;
    else if (height < -0.5F * distance)
      absence.enclosed += each;
    else
      absence.heights[i] = distance * model_from_scan.scale;
  }
  return absence;
}

}  // namespace shapeseek
