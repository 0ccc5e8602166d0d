#include <shapeseek/common/error.h>
#include <shapeseek/features/cloud_features.h>
#include <shapeseek/features/point_describer.h>
#include <shapeseek/geometry/cloud_statistics.h>
#include <shapeseek/geometry/kd_tree.h>
#include <shapeseek/geometry/sampling.h>

#include <algorithm>

namespace shapeseek {
namespace {

struct OrientedCloud {
  std::vector<std::size_t> indices;  // Of the finite points.
  Points points;
  Points normals;  // Zero where none was given.
  bool lacks_normals = false;
};

OrientedCloud finitePart(const Shape& cloud, const Eigen::Vector3d& origin) {
  if (!cloud.normals.empty() && cloud.normals.size() != cloud.points.size())
    throw UsageError("a cloud needs as many normals as points, or none");
  OrientedCloud finite;
  finite.indices.reserve(cloud.points.size());
  for (std::size_t i = 0; i < cloud.points.size(); ++i) {
    if (std::isfinite(cloud.points[i].sum()))
      finite.indices.push_back(i);
  }
  finite.points.resize(finite.indices.size());
  finite.normals.resize(finite.indices.size(), Eigen::Vector3f::Zero());
  for (std::size_t i = 0; i < finite.indices.size(); ++i) {
    finite.points[i] = (cloud.position(finite.indices[i]) - origin).cast<float>();
    const float length = cloud.normals.empty() ? 0 : cloud.normals[finite.indices[i]].norm();
    if (std::isnormal(length))
      finite.normals[i] = cloud.normals[finite.indices[i]] * (1 / length);
    else
      finite.lacks_normals = true;
  }
  return finite;
}

// From the nearest point of a surface, whose coordinates are the cloud's plus `shift`.
void borrowNormals(OrientedCloud& cloud, const Surface& lender, const Eigen::Vector3f& shift) {
  const KdTree tree(lender.points);
  for (std::size_t i = 0; i < cloud.points.size(); ++i) {
    if (cloud.normals[i].isZero(0))
      cloud.normals[i] = lender.normals[tree.nearest(cloud.points[i] + shift).index];
  }
}

Surface surfaceAsGiven(Shape cloud, bool as_even_sample) {
  constexpr std::size_t kMostEstimatedNormals = 100'000;
  OrientedCloud finite = finitePart(cloud, cloud.origin);
  if (finite.points.size() < 2)
    throw InputError("the search surface has fewer than two finite points");
  cloud.unit.reset();
  if (finite.lacks_normals) {
    const Surface estimated =
        makeSurface(cloud, {std::min(finite.points.size(), kMostEstimatedNormals)});
    borrowNormals(finite, estimated, (cloud.origin - estimated.shape->origin).cast<float>());
  }
  Surface surface;
  surface.points = std::move(finite.points);
  surface.normals = std::move(finite.normals);
  if (as_even_sample) {
    Random(0).shuffle(surface.points);
    Random(0).shuffle(surface.normals);
    surface.spacing = estimateSpacing(surface.points);
    if (!(surface.spacing > 0))
      throw InputError("the search surface has too few different points");
  }
  const Eigen::Map<const Eigen::Matrix3Xf> points(surface.points[0].data(), 3,
                                                  Eigen::Index(surface.points.size()));
  surface.centre = points.cast<double>().rowwise().mean().cast<float>();
  const Eigen::VectorXf squares = (points.colwise() - surface.centre).colwise().squaredNorm();
  surface.radius = std::sqrt(squares.maxCoeff());
  surface.spread = std::sqrt(squares.mean());
  if (!(surface.radius > 0))
    throw InputError("all points of the search surface lie in one place");
  surface.shape = std::make_shared<const Shape>(std::move(cloud));
  return surface;
}

}  // namespace

Features describeCloud(const Describer& describer, const Shape& input, const Shape& surface) {
  const auto* at_points = dynamic_cast<const PointDescriber*>(&describer);
  const Surface support =
      surfaceAsGiven(surface, at_points == nullptr || at_points->needsEvenSample());
  if (at_points == nullptr) {
    Features features = describer.describe(support);
    for (Eigen::Vector3f& position : features.positions)
      position = (surface.origin + position.cast<double>()).cast<float>();
    return features;
  }

  OrientedCloud keypoints = finitePart(input, surface.origin);
  if (keypoints.lacks_normals)
    borrowNormals(keypoints, support, Eigen::Vector3f::Zero());
  Features features{{}, at_points->describeAt(support, keypoints.points, keypoints.normals)};
  for (std::size_t i = 0; i < input.points.size(); ++i)
    features.positions.emplace_back(input.position(i).cast<float>());
  if (keypoints.points.size() < input.points.size()) {
    Matrix rows(input.points.size(), features.descriptors.cols());
    rows.eigen().setConstant(std::numeric_limits<float>::quiet_NaN());
    for (std::size_t i = 0; i < keypoints.indices.size(); ++i)
      std::copy_n(features.descriptors.row(i), rows.cols(), rows.row(keypoints.indices[i]));
    features.descriptors = std::move(rows);
  }
  return features;
}

}  // namespace shapeseek
