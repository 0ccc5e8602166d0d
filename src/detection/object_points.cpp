#include "detection/object_points.h"

#include <shapeseek/common/parallel.h>

#include <algorithm>
#include <ranges>

namespace shapeseek {
namespace {

constexpr std::size_t kRun = 64;  // Consecutive points, which mostly lie together.

std::vector<Eigen::AlignedBox3f> boxesOfRuns(const Points& points) {
  std::vector<Eigen::AlignedBox3f> boxes((points.size() + kRun - 1) / kRun);
  parallelBlocks(points.size(), 256 * kRun, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      if (std::isfinite(points[i].sum()))
        boxes[i / kRun].extend(points[i]);
    }
  });
  return boxes;
}

enum class Standing : std::uint8_t { kOff, kOn, kInDoubt };

// What the object's view has already settled of a point of the camera's frame.
Standing standingOf(const ViewedObject& object, const Eigen::Vector3f& point) {
  const Sighting& best = object.best();
  const std::size_t level = best.footprint.window.level;
  const RangeImage& image = object.view->levels[level];
  const Pixel pixel = image.pixelOf(point);
  const std::array steps{Pixel(0, 0), Pixel(1, 0), Pixel(-1, 0), Pixel(0, 1), Pixel(0, -1)};
  const auto is_all = [&](Sight sight) {
    return std::ranges::all_of(steps, [&](const Pixel& step) {
      return best.footprint.at(pixel + step, level).sight == sight;
    });
  };
  if (is_all(Sight::kConfirmed) && std::abs(point.z() - image.depth(pixel)) < best.tolerance)
    return Standing::kOn;
  return is_all(Sight::kOutside) ? Standing::kOff : Standing::kInDoubt;
}

}  // namespace

std::vector<std::vector<std::uint32_t>> pointsOf(const std::vector<ViewedObject>& objects,
                                                 const Shape& scene, const Shape& working,
                                                 const StoredModels& models) {
  const Eigen::Vector3f shift = (scene.origin - working.origin).cast<float>();
  const auto unit = static_cast<float>(scene.unit.value_or(1));
  const Alignment working_from_file{Eigen::Matrix3f::Identity(), unit * shift, unit};
  const std::vector<Eigen::AlignedBox3f> boxes = boxesOfRuns(scene.points);
  std::vector<std::vector<std::pair<std::uint32_t, float>>> touched(objects.size());
  parallelFor(objects.size(), [&](std::size_t k) {
    const Assessment best = objects[k].inScene(objects[k].best());
    const std::shared_ptr<const DenseModel> model = models.dense(best.hypothesis.model);
    const Alignment pose = best.hypothesis.model_from_scan * working_from_file;
    const Alignment camera_from_file = objects[k].view->camera_from_scene * working_from_file;
    const Eigen::Vector3f centre = pose.inverse().translation;
    const float reach = (model->radius() + best.tolerance) / unit;
    std::vector<std::uint32_t> inside;
    Surfels moved;
    for (const auto& [run, box] : std::views::enumerate(boxes)) {
      if (box.isEmpty() || box.squaredExteriorDistance(centre) > reach * reach)
        continue;
      for (std::size_t i = run * kRun; i < std::min((run + 1) * kRun, scene.points.size()); ++i) {
        const bool is_near = (scene.points[i] - centre).squaredNorm() < reach * reach;
        const Standing standing =
            is_near ? standingOf(objects[k], camera_from_file * scene.points[i]) : Standing::kOff;
        if (standing == Standing::kOn) {
          touched[k].emplace_back(i, 0);
        } else if (standing == Standing::kInDoubt) {
          inside.push_back(i);
          moved.points.push_back(pose * scene.points[i]);
        }
      }
    }
    moved.normals.assign(moved.size(), Eigen::Vector3f::Zero());
    const std::vector<float> distances = model->pair(std::move(moved)).distances();
    const auto settled = std::ssize(touched[k]);
    for (std::size_t i = 0; i < inside.size(); ++i) {
      if (distances[i] <= best.tolerance)
        touched[k].emplace_back(inside[i], distances[i]);
    }
    std::ranges::inplace_merge(touched[k], touched[k].begin() + settled);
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
