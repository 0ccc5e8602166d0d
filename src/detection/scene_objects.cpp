#include "detection/scene_objects.h"

#include <shapeseek/common/parallel.h>

#include <algorithm>

#include "decision/scene_inputs.h"
#include "detection/details.h"
#include "detection/scene_search.h"
#include "geometry/measured_points.h"
#include "geometry/scene_viewpoint.h"

namespace shapeseek {
namespace {

// Objects of two views have no pixels to share, but may fill the same space.
bool collide(const ViewedObject& one, const ViewedObject& other) {
  constexpr float kMostShared = 0.3F;
  const Assessment first = one.inScene(one.best());
  const Assessment second = other.inScene(other.best());
  return one.view != other.view && (shareInside(first, second, -second.tolerance) > kMostShared ||
                                    shareInside(second, first, -first.tolerance) > kMostShared);
}

void addObject(ViewedObject object, std::vector<ViewedObject>& objects) {
  const auto excludes = [&](const ViewedObject& other) { return collide(object, other); };
  if (std::ranges::none_of(objects, [&](const ViewedObject& other) {
        return other.contest.probability() >= object.contest.probability() && excludes(other);
      })) {
    std::erase_if(objects, excludes);
    objects.push_back(std::move(object));
  }
}

}  // namespace

WorkingScene::WorkingScene(const Shape& scene) : given(scene), cloud(scenePoints(scene)) {
  constexpr std::size_t kColoredPoints = 80'000;  // Some hundred lie on a small object.
  colored = workingColors(scene, cloud.origin, kColoredPoints);
}

SceneObjects findObjects(const Identifier::Stages& stages, const WorkingScene& scene,
                         const DetectOptions& options, const Deadline& deadline) {
  constexpr int kMostViews = 4;
  constexpr double kLeastUnseen = 0.04;  // Of the points. Fewer are a single view's strays.
  const std::vector<bool> admitted = stages.models.admittedBy(options.filter);
  const Points claims = claimedViewpoints(scene.cloud);
  SceneObjects found;
  Points unseen = scene.cloud.points;
  const auto least = static_cast<std::size_t>(kLeastUnseen * static_cast<double>(unseen.size()));
  for (int round = 0; round != kMostViews && unseen.size() > least; ++round) {
    std::shared_ptr<const SceneView> best;
    // Where the points leave the sensor's side open, the objects tell it.
    for (const Viewpoint& viewpoint : sceneViewpoints(unseen, claims)) {
      const auto view = scene.viewFrom(viewpoint);
      bool has_objects = false;
      for (Contest& contest :
           holdContests(ViewSearch(stages, *view, admitted, sceneNetworks(), deadline).run(),
                        sceneNetworks().contests)) {
        has_objects |= contest.probability() >= kDetectionProbability;
        if (contest.probability() >= options.min_probability)
          addObject({view, std::move(contest)}, found.objects);
        else if (!found.nearest || contest.probability() > found.nearest->contest.probability())
          found.nearest = {view, std::move(contest)};
      }
      best = !best || has_objects ? view : best;
      if (has_objects || deadline.hasCut())
        break;
    }
    if (!best || best->levels.empty())
      break;
    found.view = found.view ? found.view : best;
    if (deadline.hasCut())
      break;
    std::erase_if(unseen, [&](const Eigen::Vector3f& point) { return best->shows(point); });
  }
  parallelFor(found.objects.size(), [&](std::size_t i) {
    ViewedObject& object = found.objects[i];
    if (object.contest.likely().size() == 1)
      object.unseen_turns = unseenTurns(*object.view, stages.models, object.best());
  });
  return found;
}

}  // namespace shapeseek
