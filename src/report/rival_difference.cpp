#include "report/rival_difference.h"

#include <shapeseek/common/statistics.h>
#include <shapeseek/geometry/render.h>
#include <shapeseek/geometry/sampling.h>

#include "report/posed_solid.h"

namespace shapeseek::html {
namespace {

// Adds to each direction's count the points that face it, with nothing of their model before them.
void countSeen(const Surface& model, const std::vector<std::size_t>& points,
               const Points& directions, std::vector<int>& counts) {
  for (std::size_t d = 0; d < directions.size(); ++d) {
    const Camera camera = Camera::lookingAt(model.centre + 6 * model.radius * directions[d],
                                            model.centre, model.radius, 64);
    const DepthImage image = renderPoints(model.points, 1.5F * model.spacing, camera);
    const Eigen::Isometry3f pose(camera.camera_from_shape.cast<float>());
    for (const std::size_t i : points) {
      const Eigen::Vector3f seen = pose * model.points[i];
      const Eigen::Vector2i pixel = camera.project(seen).array().round().cast<int>();
      if (model.normals[i].dot(directions[d]) > 0.3F &&
          seen.z() < image.at(pixel.x(), pixel.y()) + 4 * model.spacing)
        ++counts[d];
    }
  }
}

}  // namespace

RivalDifference differenceBetween(const Shape& one, const Shape& other, double tolerance) {
  constexpr std::size_t kMostPoints = 400;
  const std::array solids{PosedSolid(one), PosedSolid(other)};
  const Points directions = sphereDirections(40);
  std::vector<int> counts(directions.size());
  Shape found;
  found.origin = one.origin;
  for (std::size_t own = 0; own < 2; ++own) {
    const Surface& surface = solids[own].surface();
    std::vector<std::size_t> differing;
    for (std::size_t i = 0; i < surface.points.size(); ++i) {
      const Eigen::Vector3d point = surface.shape->origin + surface.points[i].cast<double>();
      if (std::abs(solids[1 - own].distanceOf(point)) > tolerance) {
        differing.push_back(i);
        found.points.emplace_back((point - found.origin).cast<float>());
      }
    }
    countSeen(surface, differing, directions, counts);
  }
  Random random(0);
  found.points = thinnedTo(found.points, kMostPoints, random);
  return {std::move(found), directions[largest(counts, 1)[0]]};
}

std::string sideInWords(const Eigen::Vector3f& side, const Attitude& attitude) {
  constexpr std::array<std::array<const char*, 2>, 3> kNames{
      {{"the left", "the right"}, {"above", "below"}, {"the front", "behind"}}};
  const Eigen::Vector3f seen = attitude * side;
  const Eigen::Vector3f strengths = seen.cwiseAbs();
  std::string words;
  for (const std::size_t axis : largest(std::vector(strengths.begin(), strengths.end()), 2)) {
    if (const float along = seen[static_cast<int>(axis)]; std::abs(along) > 0.45F)
      words.append(words.empty() ? "from " : " and ").append(kNames[axis][along > 0 ? 1 : 0]);
  }
  return words;
}

}  // namespace shapeseek::html
