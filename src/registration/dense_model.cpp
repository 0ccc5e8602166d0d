#include <shapeseek/geometry/cleaning.h>
#include <shapeseek/geometry/cloud_statistics.h>
#include <shapeseek/geometry/kd_tree.h>
#include <shapeseek/geometry/sampling.h>
#include <shapeseek/registration/dense_model.h>

#include <ranges>

#include "geometry/decimation.h"

namespace shapeseek {

namespace {

// Those of many files have any sign, or face where a sensor was.
bool hasOutwardNormals(const Shape& cloud) {
  constexpr double kLeastShare = 0.7;
  const Eigen::Vector3f centre = Surfels{cloud.points, {}}.centre();
  double balance = 0;
  double total = 0;
  for (const auto& [point, normal] : std::views::zip(cloud.points, cloud.normals)) {
    balance += normal.dot(point - centre);
    total += std::abs(normal.dot(point - centre));
  }
  return balance > (2 * kLeastShare - 1) * total;
}

// The discs' normals, with the signs of the cloud's.
Points turnedLike(const Shape& cloud, const Surfels& discs) {
  const KdTree tree(cloud.points);
  Points normals;
  for (const auto& [point, normal] : std::views::zip(discs.points, discs.normals))
    normals.emplace_back(std::copysign(1.F, normal.dot(cloud.normals[tree.nearest(point).index])) *
                         normal);
  return normals;
}

}  // namespace

DenseModel::DenseModel(const Shape& model) {
  // Discs lie this many radii apart, within limits on their number. Closer ones follow edges more
  // exactly, and take longer to make and to search.
  constexpr float kSpacing = 0.016F;
  constexpr float kFewestDiscs = 4000;
  constexpr float kMostDiscs = 24000;

  if (model.isMesh()) {
    shape_ = std::make_shared<const Shape>(inWorkingCoordinates(model));
    radius_ = boundingSphere(shape_->points).radius;
    const float discs = surfaceArea(*shape_) / std::pow(kSpacing * radius_, 2.F);
    Random random(0);
    MeshSample sample = sampleMesh(
        *shape_, static_cast<std::size_t>(std::clamp(discs, kFewestDiscs, kMostDiscs)), random);
    surfels_ = {std::move(sample.points), std::move(sample.normals), sample.area};
  } else {
    Surface surface = makeSurface(model, {static_cast<std::size_t>(kMostDiscs / 2)});
    shape_ = surface.shape;
    radius_ = surface.centre.norm() + surface.radius;
    noise_ = surface.noise;
    const float area =
        static_cast<float>(surface.points.size()) * surface.spacing * surface.spacing;
    surfels_ = {std::move(surface.points), std::move(surface.normals), area};
  }
  near_grid_ = PointGrid(surfels_.points, std::min(1.7F * surfels_.spacing(), 0.08F * radius_));
  grid_ = PointGrid(surfels_.points, 0.08F * radius_);
}

Correspondences DenseModel::pair(Surfels points) const {
  std::vector<std::uint32_t> nearest = near_grid_.nearest(points.points);
  std::vector<std::uint32_t> farther;
  for (std::uint32_t i = 0; i < nearest.size(); ++i) {
    if (nearest[i] == PointGrid::kNone)
      farther.push_back(i);
  }
  for (const auto [i, disc] :
       std::views::zip(farther, grid_.nearest(select(points.points, farther))))
    nearest[i] = disc;
  return {std::move(points), surfels_, nearest, 0.8F * surfels_.spacing()};
}

float DenseModel::shareOff(Surfels points, float tolerance) const {
  const std::vector<float> distances = pair(std::move(points)).distances();
  const auto is_off = [&](float distance) { return distance > tolerance; };
  return static_cast<float>(std::count_if(distances.begin(), distances.end(), is_off)) /
         static_cast<float>(distances.size());
}

DepthImage DenseModel::render(const Camera& camera) const {
  return shape_->isMesh() ? renderMesh(*shape_, camera)
                          : renderPoints(surfels_.points, 1.5F * surfels_.spacing(), camera);
}

DepthImage DenseModel::renderCoarsely(const Camera& camera) const {
  return shape_->isMesh() ? renderMesh(*coarse().mesh, camera) : render(camera);
}

const DenseModel::Coarse& DenseModel::coarse() const {
  constexpr std::size_t kFewTriangles = 2000;  // They take less time than the pixels do.
  constexpr float kError = 0.004F;
  std::call_once(coarse_->made, [&] {
    const float size = std::min(radius_, std::sqrt(surfels_.area / 12));
    coarse_->mesh = shape_->triangles.size() > kFewTriangles
                        ? std::make_shared<const Shape>(decimated(*shape_, kError * size))
                        : shape_;
    const Points& corners = coarse_->mesh->points;
    coarse_->is_one_sided = hasOutwardNormals(*shape_);
    if (!shape_->isMesh())
      coarse_->normals = coarse_->is_one_sided ? turnedLike(*shape_, surfels_) : surfels_.normals;
    for (const auto [a, b, c] : coarse_->mesh->triangles) {
      coarse_->normals.push_back(
          (corners[b] - corners[a]).cross(corners[c] - corners[a]).normalized());
    }
  });
  return *coarse_;
}

}  // namespace shapeseek
