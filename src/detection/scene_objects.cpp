#include "detection/scene_objects.h"

#include <algorithm>

#include "decision/scene_inputs.h"
#include "detection/scene_search.h"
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

SceneObjects findObjects(const Identifier::Stages& stages, const Shape& cloud,
                         const DetectOptions& options, const Deadline& deadline) {
  constexpr int kMostViews = 4;
  constexpr double kLeastUnseen = 0.04;  // Of the points. Fewer are a single view's strays.
  const std::vector<bool> admitted = stages.models.admittedBy(options.filter);
  const Points claims = claimedViewpoints(cloud);
  SceneObjects found;
  Points unseen = cloud.points;
  const auto least = static_cast<std::size_t>(kLeastUnseen * static_cast<double>(unseen.size()));
  for (int round = 0; round != kMostViews && unseen.size() > least; ++round) {
    std::shared_ptr<const SceneView> best;
    // Where the points leave the sensor's side open, the objects tell it.
    for (const Viewpoint& viewpoint : sceneViewpoints(unseen, claims)) {
      const auto view = std::make_shared<const SceneView>(cloud.points, viewpoint);
      bool has_objects = false;
      for (Contest& contest :
           holdContests(searchView(stages, *view, admitted, sceneNetworks(), deadline),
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
    if (!best || best->levels.empty() || deadline.hasCut())
      break;
    found.view = found.view ? found.view : best;
    std::erase_if(unseen, [&](const Eigen::Vector3f& point) { return best->shows(point); });
  }
  return found;
}

}  // namespace shapeseek
