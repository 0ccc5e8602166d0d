#pragma once

#include <shapeseek/geometry/virtual_scanner.h>

#include <functional>

namespace shapeseek {

/** \brief How the objects of a generated scene lie. No two of them overlap in space. */
enum class SceneLayout {
  kTable,         ///< Apart on a table, seen at a slant.
  kCrowdedTable,  ///< Pushed together until they touch, so that they hide each other.
  kHeap,          ///< Dropped on each other at any angle, with no table in view.
  kHand,          ///< Heaped, if several, and held by fingers, with no table in view.
  kBin,           ///< Dropped into a box with walls, and seen from above.
  kFlat,          ///< Side by side on their broadest faces, and seen from above.
  kRoom,          ///< On a table that stands on a floor, before a far wall.
  kStack,         ///< In rows with narrow gaps, as cartons on a pallet, and seen from above.
};

/** \brief What makeScene() makes. */
struct SceneOptions {
  SceneLayout layout = SceneLayout::kTable;  ///< How the objects lie.
  Camera camera;                             ///< Its pose is chosen so that it sees all of them.
  /** \brief Those of a consumer depth camera, for models in metres. */
  SensorFaults faults{0.001F, 1.5F, 0.15F, 0.2F, 0};
  std::uint64_t seed = 0;  ///< Of the poses and the faults.
  /** \brief If above 0, the camera comes as near as it can, and its resolution changes so that a
   * typical object is about so many pixels across. */
  float pixels = 0;
  /** \brief If given, the faults for a pixel of this width at the objects, in place of `faults`. */
  std::function<SensorFaults(float pixel)> faults_for = {};
};

/** \brief The truth about one object of a scene. */
struct SceneObject {
  Pose scene_from_model;  ///< Takes the model file's coordinates to the cloud's.
  float visible = 0;      ///< The share of the pixels that it would fill alone which still see it.
};

/** \brief A simulated depth frame with its truth. */
struct Scene {
  Shape cloud;                        ///< Organized, in the camera's frame.
  std::vector<SceneObject> objects;   ///< One for each model, in their order.
  std::vector<std::uint16_t> labels;  ///< For each pixel, 1 + the object that it sees, or 0.
  Camera camera = {};  ///< Its pose starts from the world, whose table is the plane z = 0.
};

/** \brief A frame that shows each of the meshes once. To repeat one, give it twice. With none, a
 * table is empty. \throws UsageError if one is a cloud. */
Scene makeScene(const std::vector<Shape>& models, const SceneOptions& options = {});

/** \brief A frame of meshes in poses of the caller's choice, on a table, for sequences. Of the
 * options it takes the faults, the seed and the camera, with its pose. */
Scene makeFrame(const std::vector<Shape>& models, const std::vector<Pose>& world_from_model,
                const SceneOptions& options);

}  // namespace shapeseek
