#include <shapeseek/common/error.h>
#include <shapeseek/common/parallel.h>
#include <shapeseek/teaching/teach.h>

#include <algorithm>
#include <format>
#include <ranges>

#include "teaching/fusion.h"

namespace shapeseek {
namespace {

void checkViews(const std::vector<TeachingView>& views) {
  constexpr std::size_t kMostViews = 64;  // Each is compared with each.
  if (views.size() < 2 || views.size() > kMostViews)
    throw UsageError(std::format("an object is taught from 2 to {} views, not from {}", kMostViews,
                                 views.size()));
  for (const TeachingView& view : views) {
    if (view.world_from_camera.has_value() != views[0].world_from_camera.has_value())
      throw UsageError("give the camera's pose for all views, or for none");
    if (view.frame.unit != views[0].frame.unit)
      throw UsageError(std::format("{} and {} differ in their unit", views[0].name, view.name));
  }
}

// From a view's object, in the unit of the frame's file, to that file's coordinates.
Pose fileFromObject(const ObjectView& view, const Alignment& object_from_model, double unit) {
  const Alignment working =
      view.view->camera_from_scene.inverse() * view.camera_from_object * object_from_model;
  Pose pose(Eigen::Quaterniond(working.rotation.cast<double>()).normalized());
  pose.translation() = view.origin + working.translation.cast<double>() / unit;
  return pose;
}

std::vector<Alignment> knownPoses(const std::vector<ObjectView>& objects,
                                  const std::vector<Pose>& cameras, double unit) {
  const Pose first_from_world = (cameras[0] * fileFromObject(objects[0], {}, unit)).inverse();
  std::vector<Alignment> poses;
  for (const auto& [object, camera] : std::views::zip(objects, cameras)) {
    const Pose pose = first_from_world * camera * fileFromObject(object, {}, unit);
    poses.push_back({pose.linear().cast<float>(), (unit * pose.translation()).cast<float>()});
  }
  return poses;
}

}  // namespace

TaughtModel teach(const std::vector<TeachingView>& views) {
  checkViews(views);
  TaughtModel taught{{}, std::vector<TaughtView>(views.size()), {}};
  std::vector<std::optional<ObjectView>> cut(views.size());
  parallelFor(views.size(), [&](std::size_t i) {
    taught.views[i].name = views[i].name;
    try {
      cut[i].emplace(views[i].frame);
    } catch (const InputError& error) {
      taught.views[i].reason = error.what();
    }
  });
  std::vector<ObjectView> objects;
  std::vector<TaughtView*> outcomes;
  std::vector<Pose> cameras;
  for (auto&& [object, outcome, view] : std::views::zip(cut, taught.views, views)) {
    if (object) {
      objects.push_back(std::move(*object));
      outcomes.push_back(&outcome);
      cameras.push_back(view.world_from_camera.value_or(Pose::Identity()));
    }
  }
  if (objects.size() < 2) {
    const TaughtView& failed =
        std::ranges::max(taught.views, {}, [](const TaughtView& one) { return one.reason.size(); });
    throw InputError(
        std::format("fewer than two views show the object. Of {}: {}", failed.name, failed.reason));
  }

  const double unit = views[0].frame.unit.value_or(1);
  ViewPoses poses = views[0].world_from_camera
                        ? refineViews(objects, knownPoses(objects, cameras, unit))
                        : registerViews(objects);
  auto placed = poses | std::views::filter([](const auto& pose) { return pose.has_value(); });
  if (std::ranges::distance(placed) < 2)
    throw InputError("no two views fit together: show one object, and turn it less between views");
  const Alignment first_from_all = placed.front().value_or(Alignment()).inverse();
  for (auto&& [pose, object, outcome] : std::views::zip(poses, objects, outcomes)) {
    if (pose) {
      pose = first_from_all * *pose;
      outcome->scan_from_model = fileFromObject(object, pose->inverse(), unit);
    } else {
      outcome->reason =
          "it does not fit the other views: it shows another object, or too little of what they "
          "show";
    }
  }
  taught.model = transformed(fuseViews(objects, poses), Pose::Identity(), 1 / unit);
  if (taught.model.points.empty())
    throw InputError("the views have too few points on the object: scan from nearer");
  taught.model.unit = views[0].frame.unit;
  taught.missing_sides = missingSides(taught.model);
  return taught;
}

}  // namespace shapeseek
