#include "synthetic/table_sequence.h"

#include <shapeseek/geometry/cloud_statistics.h>

#include "synthetic/solids.h"

namespace shapeseek::synthetic {

TableSequence::TableSequence(std::vector<Shape> meshes, SceneOptions options)
    : meshes_(std::move(meshes)), options_(std::move(options)), is_present_(meshes_.size(), true) {
  const Scene first = makeScene(meshes_, options_);
  options_.camera = first.camera;
  for (const SceneObject& object : first.objects)
    world_from_model_.emplace_back(worldFromCamera() * object.scene_from_model);
}

Scene TableSequence::nextFrame() {
  constexpr double kBoardShare = 0.7;  // Of the way from the camera to the object.
  ++options_.seed;
  std::vector<Shape> meshes = meshes_;
  std::vector<Pose> poses = world_from_model_;
  for (std::size_t i = 0; i < poses.size(); ++i)
    poses[i].translation().z() -= is_present_[i] ? 0 : 100;
  if (hidden_) {
    const Shape& mesh = meshes_[*hidden_];
    const Sphere sphere = boundingSphere(mesh.points);
    const Eigen::Vector3d eye = worldFromCamera().translation();
    const Eigen::Vector3d ray =
        world_from_model_[*hidden_] * (mesh.origin + sphere.centre.cast<double>()) - eye;
    meshes.push_back(extrude(circle({0, 0}, kBoardShare * sphere.radius, 24), {}, 0, 0.002));
    poses.push_back(along(ray.normalized(), eye + kBoardShare * ray));
  }
  return makeFrame(meshes, poses, options_);
}

void TableSequence::orbit(double angle) {
  options_.camera.camera_from_shape.rotate(Eigen::AngleAxisd(-angle, Eigen::Vector3d::UnitZ()));
}

void TableSequence::move(std::size_t object, const Eigen::Vector2d& shift, double angle) {
  Pose& pose = world_from_model_[object];
  const Eigen::Vector3d middle = pose * boundingBox(meshes_[object]).center();
  pose.pretranslate(-middle)
      .prerotate(Eigen::AngleAxisd(angle, Eigen::Vector3d::UnitZ()))
      .pretranslate(middle + Eigen::Vector3d(shift.x(), shift.y(), 0));
}

void TableSequence::setPresent(std::size_t object, bool is_present) {
  is_present_[object] = is_present;
}

}  // namespace shapeseek::synthetic
