#include <shapeseek/synthetic/scenes.h>

#include <shapeseek/common/error.h>

#include "synthetic/arrangement.h"
#include "synthetic/solids.h"

#include <algorithm>

namespace shapeseek {
namespace {

// A consumer depth camera sees nothing much nearer than this, in metres.
constexpr double kNearestSceneDistance = 0.55;

// Looks down on the points from `elevation`, from just far enough to see them all.
Pose sceneCameraPose(const Points& points, const Camera& camera, double elevation, double azimuth) {
  Eigen::AlignedBox3d box(Eigen::Vector3d::Zero());
  for (const Eigen::Vector3f& point : points)
    box.extend(point.cast<double>());
  Pose pose(Eigen::AngleAxisd(synthetic::kHalfTurn / 2 + elevation, Eigen::Vector3d::UnitX()) *
            Eigen::AngleAxisd(azimuth, Eigen::Vector3d::UnitZ()));
  pose.translate(-box.center());
  const Eigen::Array2d slope(0.45 * camera.width / camera.fx, 0.45 * camera.height / camera.fy);
  double distance = kNearestSceneDistance;
  for (const Eigen::Vector3f& point : points) {
    const Eigen::Vector3d seen = pose * point.cast<double>();
    distance = std::max(distance, (seen.head<2>().array().abs() / slope).maxCoeff() - seen.z());
  }
  return pose.pretranslate(Eigen::Vector3d(0, 0, distance));
}

// Of rings, since a triangle that reaches behind the camera is not drawn.
Shape tableTop(double radius) {
  Outline profile;
  for (int ring = 0; ring <= 8; ++ring)
    profile.emplace_back(radius * ring / 8, 0);
  profile.insert(profile.end(), {{radius, -radius / 50}, {0, -radius / 50}});
  return synthetic::revolve(profile, 48);
}

}  // namespace

Scene makeScene(const std::vector<Shape>& models, const SceneOptions& options) {
  if (!std::all_of(models.begin(), models.end(), std::mem_fn(&Shape::isMesh)))
    throw UsageError("a scene can only be made of meshes");
  Random random(options.seed);
  const synthetic::Arrangement world = synthetic::arrange(models, options.layout, random);
  const bool has_table =
      options.layout == SceneLayout::kTable || options.layout == SceneLayout::kCrowdedTable;
  const double elevation = has_table ? random.uniform(0.6F, 1.0F) : random.uniform(1.2F, 1.5F);
  Camera camera = options.camera;
  camera.camera_from_shape =
      sceneCameraPose(world.points, camera, elevation, synthetic::kFullTurn * random.uniform());
  Shape props;
  if (has_table)
    props = tableTop(1.2 * camera.camera_from_shape.translation().norm());
  else if (options.layout == SceneLayout::kHand && !models.empty())
    props = synthetic::handAround(world.points, random);

  Scene scene;
  DepthImage frame = renderMesh(props, camera);
  scene.labels.resize(frame.depth.size());
  std::vector<std::size_t> pixels_alone(models.size());
  for (std::size_t i = 0; i < models.size(); ++i) {
    Shape placed;
    synthetic::append(placed, models[i], world.world_from_model[i]);
    const std::vector<float> depth = renderMesh(placed, camera).depth;
    for (std::size_t pixel = 0; pixel < depth.size(); ++pixel) {
      pixels_alone[i] += depth[pixel] != DepthImage::kEmpty ? 1 : 0;
      if (depth[pixel] < frame.depth[pixel]) {
        frame.depth[pixel] = depth[pixel];
        scene.labels[pixel] = i + 1;
      }
    }
  }
  for (std::size_t i = 0; i < models.size(); ++i) {
    const auto seen = std::count(scene.labels.begin(), scene.labels.end(), i + 1);
    scene.objects.push_back(
        {camera.camera_from_shape * world.world_from_model[i],
         static_cast<float>(seen) / static_cast<float>(std::max<std::size_t>(pixels_alone[i], 1))});
  }
  addFaults(frame, options.faults, random);
  scene.cloud = toCloud(frame);
  return scene;
}

}  // namespace shapeseek
