#pragma once

#include <shapeseek/identification/detection.h>

#include "decision/scene_decision.h"
#include "identification/identifier_stages.h"

namespace shapeseek {

// An object of a scene, with the view in which it was decided.
struct ViewedObject {
  std::shared_ptr<const SceneView> view;
  Contest contest;
  std::vector<Alignment> unseen_turns = {};  // See unseenTurns().
  std::optional<std::uint64_t> id = {};

  const Sighting& best() const { return contest.entries[0]; }

  // One of its sightings, with the scene's working coordinates for its scan.
  Assessment inScene(Assessment sighting) const {
    Alignment& pose = sighting.hypothesis.model_from_scan;
    pose = pose * view->camera_from_scene;
    return sighting;
  }
};

struct SceneObjects {
  std::vector<ViewedObject> objects;      // Those that have the probability asked for.
  std::optional<ViewedObject> nearest;    // The likeliest of the others.
  std::shared_ptr<const SceneView> view;  // The first. None if the scene is all but empty.
};

// A scene as the user gave it, and in working coordinates.
struct WorkingScene {
  explicit WorkingScene(const Shape& scene);

  std::shared_ptr<const SceneView> viewFrom(const Viewpoint& viewpoint) const {
    return std::make_shared<const SceneView>(cloud.points, viewpoint, colored);
  }

  const Shape& given;
  Shape cloud;
  Shape colored;
};

// Searches each view of a scene: most have one, and a merged cloud several.
SceneObjects findObjects(const Identifier::Stages& stages, const WorkingScene& scene,
                         const DetectOptions& options, const Deadline& deadline);

}  // namespace shapeseek
