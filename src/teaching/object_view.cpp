#include "teaching/object_view.h"

#include <shapeseek/common/error.h>
#include <shapeseek/geometry/cloud_statistics.h>
#include <shapeseek/geometry/kd_tree.h>
#include <shapeseek/geometry/sampling.h>

#include <algorithm>

#include "detection/scene_objects.h"
#include "geometry/scene_viewpoint.h"
#include "teaching/table_top.h"

namespace shapeseek {
namespace {

constexpr const char* kNothingOnATable =
    "it shows no object that stands by itself on a table, wholly within the frame";

Alignment frameOnTable(const Plane& table, const Eigen::Vector3f& middle) {
  const Eigen::Vector3f up = table.normal();
  const Eigen::Vector3f foot = table.projection(middle);
  // From straight above, the image's top is the back.
  const Eigen::Vector3f right =
      (foot.normalized() - 0.05F * Eigen::Vector3f::UnitY()).cross(up).normalized();
  Alignment frame{{}, foot};
  frame.rotation << right, up.cross(right), up;
  return frame;
}

}  // namespace

ObjectView::ObjectView(const Shape& frame) {
  constexpr float kLeastFacing = 0.25F;  // Steeper pixels are mixed with what lies behind them.
  constexpr std::size_t kSample = 1200;
  const WorkingScene scene(frame);
  const std::vector<Viewpoint> viewpoints =
      sceneViewpoints(scene.cloud.points, claimedViewpoints(scene.cloud));
  view = viewpoints.empty() ? nullptr : scene.viewFrom(viewpoints[0]);
  if (!view || view->levels.empty())
    throw InputError("it has too few points to show a surface");
  origin = scene.cloud.origin;
  const RangeImage& image = view->levels[0];
  const auto [plane, pixels] = findObjectOnTable(image);
  for (const Pixel& one : pixels) {
    const Eigen::Vector3f point = image.smoothPoint(one);
    const Eigen::Vector3f normal = image.normal(one);
    if (const float facing = -normal.dot(point.normalized()); facing > kLeastFacing) {
      dense.points.push_back(point);
      dense.normals.push_back(normal);
      dense.area += std::pow(image.pixelWidth(point.z()), 2.F) / facing;
    }
  }
  if (dense.size() < 64)
    throw InputError(kNothingOnATable);
  if (!view->colored.points.empty()) {
    const KdTree tree(view->colored.points);
    for (const Eigen::Vector3f& point : dense.points)
      colors.push_back(view->colored.colors[tree.nearest(point).index]);
  }
  noise = image.noiseAt(pixels);
  pixel = view->pitch * dense.centre().z();
  camera_from_object = frameOnTable(plane, dense.centre());
  dense = camera_from_object.inverse().apply(dense, dense.size());
  sample = SurfelList(evenSample(dense, kSample));
}

bool ObjectView::rulesOut(const Eigen::Vector3f& point, float tolerance) const {
  const RangeImage& image = view->levels[0];
  const Eigen::Vector3f seen = camera_from_object * point;
  const Pixel at = image.pixelOf(seen);
  const int step =
      static_cast<int>(0.7F * tolerance / image.pixelWidth(std::max(seen.z(), pixel))) + 1;
  float nearest = RangeImage::kEmpty;
  for (const Pixel& way : {Pixel(0, 0), Pixel(1, 0), Pixel(-1, 0), Pixel(0, 1), Pixel(0, -1)})
    nearest = std::min(nearest, image.depth(at + step * way));
  return point.z() < -tolerance ||
         (image.depth(at) != RangeImage::kEmpty && nearest > seen.z() + tolerance);
}

Surfels evenSample(const Surfels& surfels, std::size_t count) {
  constexpr float kDistance = 0.75F;  // In spacings: a greedy choice packs no closer.
  Surfels shuffled;
  for (const std::size_t i : Random(0).subset(surfels.size(), 12 * count)) {
    shuffled.points.push_back(surfels.points[i]);
    shuffled.normals.push_back(surfels.normals[i]);
  }
  Surface surface;
  surface.spacing = std::sqrt(surfels.area / static_cast<float>(std::min(count, surfels.size())));
  const std::vector<std::size_t> kept =
      spreadSubset(shuffled.points, kDistance * surface.spacing, shuffled.normals);
  surface.points = select(shuffled.points, kept);
  surface.normals = select(shuffled.normals, kept);
  surface.radius = boundingSphere(surface.points).radius;
  return coarseToFine(surface);
}

}  // namespace shapeseek
