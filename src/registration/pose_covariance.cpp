#include "registration/pose_covariance.h"

#include <Eigen/Eigenvalues>

#include <ranges>

#include "registration/view_alignment.h"

namespace shapeseek {
namespace {

// The mean of J J^T over those points that hold the pose, with lengths in gauges from `centre`.
// Normals are a little rough, which would seem to hold every motion: `chance` is taken off.
PoseCovariance stiffnessOf(const Surfels& surfels, const Eigen::Vector3f& centre, float gauge,
                           double chance, const auto& holds) {
  PoseCovariance products = PoseCovariance::Zero();
  double count = 0;
  for (const auto& [point, normal] : std::views::zip(surfels.points, surfels.normals)) {
    if (!holds(point, normal))
      continue;
    Eigen::Vector<double, 6> terms;
    terms << normal.template cast<double>(),
        ((point - centre) / gauge).cross(normal).template cast<double>();
    products += terms * terms.transpose();
    ++count;
  }
  const Eigen::SelfAdjointEigenSolver<PoseCovariance> solver(products);
  return solver.eigenvectors() *
         (solver.eigenvalues().array() - chance * count).max(0).matrix().asDiagonal() *
         solver.eigenvectors().transpose() / static_cast<double>(surfels.size() + 1);
}

Eigen::Matrix3d crossMatrix(const Eigen::Vector3d& vector) {
  return Eigen::Matrix3d::Identity().colwise().cross(-vector);
}

}  // namespace

PoseCovariance poseCovariance(const SceneView& scene, const ModelView& view, float gauge,
                              const ViewErrors& errors) {
  // Neighbours share their errors, so a whole view counts as only so many measurements.
  // `shapeseek_benchmark --benchmark_filter=poseCovariance` shows whether the bounds then hold.
  constexpr double kOfSurface = 14;
  constexpr double kOfOutline = 8;
  const RangeImage& image = scene.levels[view.window().level];
  const Surfels surface = view.surface(384);
  const Eigen::Vector3f centre = surface.centre();
  const PoseCovariance of_surface =
      stiffnessOf(surface, centre, gauge, 5e-4, [&](const auto& point, const auto& /*normal*/) {
        return std::abs(image.depth(image.pixelOf(point)) - point.z()) < 2 * errors.tolerance;
      });
  const PoseCovariance of_outline =
      stiffnessOf(view.outline(96), centre, gauge, 0.02, [&](const auto& point, const auto& out) {
        return findEdge(image, point, out, 0, errors.surface).kind != DepthEdge::Kind::kNone;
      });
  // What nothing holds is off by about a gauge, or a radian.
  const PoseCovariance in_gauges =
      (PoseCovariance::Identity() + kOfSurface * std::pow(gauge / errors.surface, 2) * of_surface +
       kOfOutline * std::pow(gauge / errors.outline, 2) * of_outline)
          .inverse();
  PoseCovariance change = PoseCovariance::Identity();
  change.topLeftCorner<3, 3>() *= gauge;
  change.topRightCorner<3, 3>() = crossMatrix(centre.cast<double>());
  return change * in_gauges * change.transpose();
}

PoseCovariance movedCovariance(const PoseCovariance& covariance, const Pose& to_from,
                               const Eigen::Vector3d& centre) {
  PoseCovariance change = PoseCovariance::Zero();
  change.topLeftCorner<3, 3>() = change.bottomRightCorner<3, 3>() = to_from.linear();
  change.topRightCorner<3, 3>() = crossMatrix(to_from.translation() - centre) * to_from.linear();
  return change * covariance * change.transpose();
}

}  // namespace shapeseek
