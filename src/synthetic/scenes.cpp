#include <shapeseek/synthetic/scenes.h>

#include <shapeseek/common/error.h>

#include "synthetic/props.h"
#include "synthetic/solids.h"

#include <algorithm>

namespace shapeseek {
namespace {

// A consumer depth camera sees nothing much nearer than this, in metres.
constexpr double kNearestSceneDistance = 0.55;

// The range of a camera's elevations, in radians.
std::pair<float, float> elevationsOf(SceneLayout layout) {
  switch (layout) {
    case SceneLayout::kTable:
    case SceneLayout::kCrowdedTable:
      return {0.6F, 1};
    case SceneLayout::kRoom:
      return {0.2F, 0.9F};
    case SceneLayout::kHeap:
    case SceneLayout::kHand:
      return {1.2F, 1.5F};
    default:
      return {1.15F, 1.57F};
  }
}

// Looks down on the objects, from just far enough to see them all. Returns the range too.
std::pair<Camera, float> sceneCamera(const synthetic::Arrangement& world,
                                     const SceneOptions& options, Random& random) {
  const auto [lowest, highest] = elevationsOf(options.layout);
  const double elevation = random.uniform(lowest, highest);
  const double azimuth = synthetic::kFullTurn * random.uniform();
  const Eigen::AlignedBox3d box =
      synthetic::boxOf(world.points).cast<double>().extend(Eigen::Vector3d::Zero());
  Camera camera = options.camera;
  Pose& pose = camera.camera_from_shape =
      Pose(Eigen::AngleAxisd(synthetic::kHalfTurn / 2 + elevation, Eigen::Vector3d::UnitX()) *
           Eigen::AngleAxisd(azimuth, Eigen::Vector3d::UnitZ()));
  pose.translate(-box.center());
  const double share = options.layout == SceneLayout::kRoom ? 0.35 : 0.45;
  const Eigen::Array2d slope(share * camera.width / camera.fx, share * camera.height / camera.fy);
  double distance = options.pixels > 0 ? 2.5 * world.size : kNearestSceneDistance;
  for (const Eigen::Vector3f& point : world.points) {
    const Eigen::Vector3d seen = pose * point.cast<double>();
    distance = std::max(distance, (seen.head<2>().array().abs() / slope).maxCoeff() - seen.z());
  }
  pose.pretranslate(Eigen::Vector3d(0, 0, distance));

  const auto range = static_cast<float>(distance);
  if (options.pixels > 0 && world.size > 0) {
    constexpr float kMostZoom = 1.3F;
    const float zoom = std::min(options.pixels * range / (world.size * camera.fx), kMostZoom);
    for (float* length : {&camera.fx, &camera.fy, &camera.cx, &camera.cy})
      *length *= zoom;
    for (int* side : {&camera.width, &camera.height})
      *side = static_cast<int>(zoom * static_cast<float>(*side));
  }
  return {camera, range};
}

void requireMeshes(const std::vector<Shape>& models) {
  if (!std::ranges::all_of(models, &Shape::isMesh))
    throw UsageError("a scene can only be made of meshes");
}

Scene renderScene(const std::vector<Shape>& models, const std::vector<Pose>& world_from_model,
                  const Shape& props, const Camera& camera, const SensorFaults& faults,
                  Random& random) {
  Scene scene;
  DepthImage frame = renderMesh(props, camera);
  scene.labels.resize(frame.depth.size());
  std::vector<std::size_t> pixels_alone(models.size());
  for (std::size_t i = 0; i < models.size(); ++i) {
    Shape placed;
    synthetic::append(placed, models[i], world_from_model[i]);
    const std::vector<float> depth = renderMesh(placed, camera).depth;
    for (std::size_t pixel = 0; pixel < depth.size(); ++pixel) {
      pixels_alone[i] += depth[pixel] != DepthImage::kEmpty ? 1 : 0;
      if (depth[pixel] < frame.depth[pixel]) {
        frame.depth[pixel] = depth[pixel];
        scene.labels[pixel] = i + 1;
      }
    }
  }
  std::vector<std::size_t> pixels_seen(models.size() + 1);
  for (const std::uint16_t label : scene.labels)
    ++pixels_seen[label];
  for (std::size_t i = 0; i < models.size(); ++i) {
    const std::size_t seen = pixels_seen[i + 1];
    scene.objects.push_back(
        {camera.camera_from_shape * world_from_model[i],
         static_cast<float>(seen) / static_cast<float>(std::max<std::size_t>(pixels_alone[i], 1))});
  }
  addFaults(frame, faults, random);
  scene.cloud = toCloud(frame);
  scene.camera = camera;
  return scene;
}

SensorFaults faultsAt(float range, const Camera& camera, const SceneOptions& options) {
  return options.faults_for ? options.faults_for(range / camera.fx) : options.faults;
}

}  // namespace

Scene makeScene(const std::vector<Shape>& models, const SceneOptions& options) {
  requireMeshes(models);
  Random random(options.seed);
  const synthetic::Arrangement world = synthetic::arrange(models, options.layout, random);
  const auto [camera, range] = sceneCamera(world, options, random);
  const Shape props = synthetic::propsFor(world, options.layout,
                                          camera.camera_from_shape.inverse().translation(), random);
  return renderScene(models, world.world_from_model, props, camera,
                     faultsAt(range, camera, options), random);
}

Scene makeFrame(const std::vector<Shape>& models, const std::vector<Pose>& world_from_model,
                const SceneOptions& options) {
  requireMeshes(models);
  if (world_from_model.size() != models.size())
    throw UsageError("there must be one pose for each model");
  Random random(options.seed);
  const Camera& camera = options.camera;
  const Eigen::Vector3d eye = camera.camera_from_shape.inverse().translation();
  return renderScene(models, world_from_model,
                     synthetic::propsFor({}, SceneLayout::kTable, eye, random), camera,
                     faultsAt(static_cast<float>(eye.norm()), camera, options), random);
}

}  // namespace shapeseek
