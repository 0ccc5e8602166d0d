#include <shapeseek/common/statistics.h>
#include <shapeseek/geometry/cleaning.h>
#include <shapeseek/geometry/cloud_statistics.h>
#include <shapeseek/geometry/normals.h>
#include <shapeseek/geometry/sampling.h>
#include <shapeseek/geometry/scene_surface.h>
#include <shapeseek/geometry/viewpoint.h>

namespace shapeseek {
namespace {

constexpr std::size_t kFewestScenePoints = 100;
constexpr float kFewestNeighbours = 5;  // Of a surfel. Flying pixels have fewer.
// Past these numbers a scene is looked at more coarsely, which bounds the time.
constexpr std::size_t kMostScenePoints = 200'000;
constexpr float kMostSceneSurfels = 40'000;

// A frame reaches so far around its sensor that only a part of it can be tested for one.
std::optional<Eigen::Vector3f> sceneViewpoint(const Shape& scene, const Points& sample) {
  const auto squared_from = [](const Eigen::Vector3f& centre, const Points& points) {
    std::vector<float> squares(points.size());
    for (std::size_t i = 0; i < points.size(); ++i)
      squares[i] = (points[i] - centre).squaredNorm();
    return squares;
  };
  const std::vector<float> squares = squared_from(medianPoint(sample), sample);
  const Eigen::Vector3f centre =
      sample[std::min_element(squares.begin(), squares.end()) - squares.begin()];
  const double share = std::min(0.25, 6000. / static_cast<double>(scene.points.size()));
  const float limit = quantile(squared_from(centre, sample), share);
  Points part;
  std::copy_if(scene.points.begin(), scene.points.end(), std::back_inserter(part),
               [&](const auto& point) { return (point - centre).squaredNorm() <= limit; });
  const float spacing = estimateSpacing(part);
  if (spacing <= 0)
    return std::nullopt;
  return findViewpoint(scene, part, spacing).transform([](const Viewpoint& found) {
    return found.position;
  });
}

}  // namespace

float SceneSurface::scatterAt(const Points& places) const {
  return scatterOf(fitPlanes(measured, places));
}

SceneSurface makeSceneSurface(const Shape& scene, float spacing, float largest) {
  SceneSurface result;
  Random random(0);
  Shape& shape = result.shape = inWorkingCoordinates(scene);
  if (shape.isMesh()) {
    shape.points = sampleMesh(shape, kMostScenePoints, random).points;
    shape.triangles.clear();
  }
  if (shape.points.size() < kFewestScenePoints)
    return result;
  result.viewpoint = sceneViewpoint(shape, thinnedTo(shape.points, 2000, random));
  Points rest = shape.points;
  result.planes = takeLargePlanes(rest, largest);
  rest = thinnedTo(rest, kMostScenePoints, random);
  const float measured_spacing = rest.size() < kFewestScenePoints ? 0 : estimateSpacing(rest);
  if (measured_spacing <= 0)
    return result;

  const auto count = static_cast<float>(rest.size());
  result.resolution = measured_spacing;
  result.spacing =
      std::max(spacing, measured_spacing * std::max(1.3F, std::sqrt(count / kMostSceneSurfels)));
  const float per_surfel = std::pow(result.spacing / measured_spacing, 2.F);
  rest = thinnedTo(rest, static_cast<std::size_t>(count * std::min(1.F, 8 / per_surfel)), random);
  result.measured = PointGrid(rest, std::max(2.7F * measured_spacing, 1.6F * result.spacing));
  const PlaneSample sample = samplePlanes(result.measured, std::move(rest), 0.7F * result.spacing,
                                          kFewestNeighbours, random);
  if (sample.points.empty())
    return result;
  Surface surface;
  surface.points = sample.points;
  surface.normals = sample.normals(result.viewpoint);
  surface.spacing = result.spacing;
  if (!result.viewpoint)
    orientByOpenness(surface.points, surface.normals, surface.spacing);
  surface.radius = largest / 4;  // Coarser rounds than this order nothing within an object.
  result.surfels = coarseToFine(surface);
  return result;
}

}  // namespace shapeseek
