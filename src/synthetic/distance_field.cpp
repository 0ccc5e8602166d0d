#include "synthetic/distance_field.h"

#include <shapeseek/geometry/cloud_statistics.h>
#include <shapeseek/geometry/render.h>

#include <ranges>
#include <unordered_map>

namespace shapeseek::synthetic {
namespace {

// A depth image whose pixels know the plane that they see.
class PlaneImage {
 public:
  PlaneImage(const Shape& mesh, const Camera& camera)
      : image_(renderMesh(mesh, camera)), pose_(camera.camera_from_shape.cast<float>()) {
    for (const auto [a, b, c] : mesh.triangles) {
      const Eigen::Vector3f corner = pose_ * mesh.points[a];
      Eigen::Vector3f normal =
          (pose_ * mesh.points[b] - corner).cross(pose_ * mesh.points[c] - corner).normalized();
      normal *= -std::copysign(1.F, normal.dot(corner));
      planes_.emplace_back(normal.x(), normal.y(), normal.z(), -normal.dot(corner));
    }
  }

  // What it says of a point: a distance times a weight, and the weight.
  Eigen::Vector2f voteAt(const Eigen::Vector3f& point, float band) const {
    constexpr float kWeightOfSpace = 0.03F;  // More eats edges away, and less swells them.
    const Eigen::Vector3f seen = pose_ * point;
    const Eigen::Vector2i pixel = (image_.camera.project(seen).array() + 0.5F).cast<int>();
    const float ahead = image_.at(pixel.x(), pixel.y()) - seen.z();
    if (ahead > band)
      return {kWeightOfSpace * band, kWeightOfSpace};
    if (ahead < -band)
      return Eigen::Vector2f::Zero();
    const Eigen::Vector4f& plane =
        planes_[image_.source[pixel.y() * image_.camera.width + pixel.x()]];
    const float weight = plane.z() * plane.z() * std::min(1 + ahead / band, 1.F);
    return {weight * plane.dot(seen.homogeneous()), weight};
  }

 private:
  DepthImage image_;
  Eigen::Isometry3f pose_;
  std::vector<Eigen::Vector4f> planes_;  // Of the triangles, facing the camera.
};

}  // namespace

DistanceField::DistanceField(const Eigen::AlignedBox3f& box, float voxel)
    : corner_(box.min().array() - (kBand + 1.37F) * voxel),
      voxel_(voxel),
      size_((box.sizes().array() / voxel + 2 * kBand + 4).cast<int>()),
      values_(size_.cast<std::size_t>().prod(), kBand * voxel) {}

void DistanceField::fuse(const Shape& mesh) {
  constexpr std::size_t kViews = 14;
  const float band = kBand * voxel_;
  const Sphere sphere = boundingSphere(mesh.points);
  const float radius = sphere.radius + 2 * band;
  std::vector<PlaneImage> images;
  for (const Eigen::Vector3f& direction : sphereDirections(kViews)) {
    images.emplace_back(
        mesh, Camera::lookingAt(sphere.centre + 6 * radius * direction, sphere.centre, radius,
                                static_cast<int>(2.6F * radius / voxel_)));
  }
  Eigen::AlignedBox3f box;
  for (const Eigen::Vector3f& point : mesh.points)
    box.extend(point);
  edit({box.min().array() - band, box.max().array() + band},
       [&](const Eigen::Vector3f& point, float /*distance*/) {
         Eigen::Vector2f sum = Eigen::Vector2f::Zero();
         for (const PlaneImage& image : images)
           sum += image.voteAt(point, band);
         return sum.y() > 0 ? sum.x() / sum.y() : -band;
       });
}

Shape DistanceField::mesh() const {
  Shape net;
  std::vector<float> crossings;  // Of each vertex's cell. The vertex is their mean.
  std::unordered_map<std::size_t, std::uint32_t> vertices;
  const auto vertex_of = [&](const Eigen::Array3i& cell, const Eigen::Vector3f& crossing) {
    const auto [entry, is_new] = vertices.try_emplace(indexOf(cell), net.points.size());
    if (is_new) {
      net.points.emplace_back(Eigen::Vector3f::Zero());
      crossings.push_back(0);
    }
    net.points[entry->second] += crossing;
    ++crossings[entry->second];
    return entry->second;
  };
  // The four cells around an edge that the surface crosses are joined by a quadrilateral.
  const auto cross = [&](const Eigen::Array3i& at, int axis, float from, float to) {
    const Eigen::Vector3f crossing =
        pointAt(at) + voxel_ * from / (from - to) * Eigen::Vector3f::Unit(axis);
    const Eigen::Array3i u = Eigen::Vector3i::Unit((axis + (from < 0 ? 1 : 2)) % 3);
    const Eigen::Array3i v = Eigen::Vector3i::Unit((axis + (from < 0 ? 2 : 1)) % 3);
    const std::array quad{vertex_of(at, crossing), vertex_of(at - u, crossing),
                          vertex_of(at - u - v, crossing), vertex_of(at - v, crossing)};
    net.triangles.push_back({quad[0], quad[1], quad[2]});
    net.triangles.push_back({quad[0], quad[2], quad[3]});
  };
  const std::array strides{indexOf({1, 0, 0}), indexOf({0, 1, 0}), indexOf({0, 0, 1})};
  for (const auto [z, y] : std::views::cartesian_product(std::views::iota(1, size_.z() - 1),
                                                         std::views::iota(1, size_.y() - 1))) {
    const float* value = &values_[indexOf({1, y, z})];
    for (int x = 1; x + 1 < size_.x(); ++x, ++value) {
      for (int axis = 0; axis < 3; ++axis) {
        if ((*value < 0) != (value[strides[axis]] < 0))
          cross({x, y, z}, axis, *value, value[strides[axis]]);
      }
    }
  }
  for (auto [point, count] : std::views::zip(net.points, crossings))
    point /= count;
  return net;
}

}  // namespace shapeseek::synthetic
