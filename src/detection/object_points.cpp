#include "detection/object_points.h"

#include <shapeseek/common/parallel.h>

namespace shapeseek {

std::vector<std::vector<std::uint32_t>> pointsOf(const std::vector<ViewedObject>& objects,
                                                 const Shape& scene, const Shape& working,
                                                 const StoredModels& models) {
  const Eigen::Vector3f shift = (scene.origin - working.origin).cast<float>();
  const auto unit = static_cast<float>(scene.unit.value_or(1));
  std::vector<std::vector<std::pair<std::uint32_t, float>>> touched(objects.size());
  parallelFor(objects.size(), [&](std::size_t k) {
    const Assessment best = objects[k].inScene(objects[k].best());
    const std::shared_ptr<const DenseModel> model = models.dense(best.hypothesis.model);
    const Alignment pose = best.hypothesis.model_from_scan *
                           Alignment{Eigen::Matrix3f::Identity(), unit * shift, unit};
    const Eigen::Vector3f centre = pose.inverse().translation;
    const float reach = (model->radius() + best.tolerance) / unit;
    std::vector<std::uint32_t> inside;
    Surfels moved;
    for (std::uint32_t i = 0; i < scene.points.size(); ++i) {
      if ((scene.points[i] - centre).squaredNorm() < reach * reach) {
        inside.push_back(i);
        moved.points.push_back(pose * scene.points[i]);
      }
    }
    moved.normals.assign(moved.size(), Eigen::Vector3f::Zero());
    const std::vector<float> distances = model->pair(std::move(moved)).distances();
    for (std::size_t i = 0; i < inside.size(); ++i) {
      if (distances[i] <= best.tolerance)
        touched[k].emplace_back(inside[i], distances[i]);
    }
  });

  std::vector<float> least(scene.points.size(), std::numeric_limits<float>::infinity());
  for (const auto& of_object : touched) {
    for (const auto& [point, distance] : of_object)
      least[point] = std::min(least[point], distance);
  }
  std::vector<std::vector<std::uint32_t>> points(objects.size());
  for (std::size_t k = 0; k < objects.size(); ++k) {
    for (const auto& [point, distance] : touched[k]) {
      if (distance == least[point]) {
        points[k].push_back(point);
        least[point] = -1;
      }
    }
  }
  return points;
}

}  // namespace shapeseek
