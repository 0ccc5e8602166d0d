#pragma once

#include <shapeseek/common/error.h>
#include <shapeseek/common/pcl_conversions.h>

#include <string>
#include <type_traits>

namespace shapeseek {
namespace detail {

// Asks the type itself, not PCL's traits, so that a user's point type needs no registration.
template <typename PointT, typename = void>
inline constexpr bool kHasNormal = false;
template <typename PointT>
inline constexpr bool kHasNormal<PointT, std::void_t<decltype(PointT::normal_x)>> = true;

template <typename PointT, typename = void>
inline constexpr bool kHasColor = false;
template <typename PointT>
inline constexpr bool kHasColor<PointT, std::void_t<decltype(PointT::rgba)>> = true;

// An origin that keeps the precision of double coordinates: the first real point, rounded to
// floats so that a no-return point stays at exactly zero.
template <typename Position>
Eigen::Vector3d originAmong(std::size_t count, Position position) {
  for (std::size_t i = 0; i < count; ++i) {
    const Eigen::Vector3f rounded = position(i).template cast<float>();
    if (rounded.allFinite() && !rounded.isZero(0))
      return rounded.cast<double>();
  }
  return Eigen::Vector3d::Zero();
}

// The shape of the points `cloud[index_of(i)]` for each i of [0, count).
template <typename PointT, typename IndexOf>
Shape gatherShape(const pcl::PointCloud<PointT>& cloud, std::size_t count, IndexOf index_of) {
  const auto position = [&](std::size_t i) {
    const PointT& point = cloud[index_of(i)];
    return Eigen::Vector3d(point.x, point.y, point.z);
  };
  Shape shape;
  if constexpr (sizeof(PointT::x) > sizeof(float))
    shape.origin = originAmong(count, position);
  shape.points.resize(count);
  for (std::size_t i = 0; i < count; ++i)
    shape.points[i] = (position(i) - shape.origin).template cast<float>();

  if constexpr (kHasNormal<PointT>) {
    shape.normals.resize(count);
    for (std::size_t i = 0; i < count; ++i) {
      const PointT& point = cloud[index_of(i)];
      shape.normals[i] = Eigen::Vector3f(point.normal_x, point.normal_y, point.normal_z);
    }
  }
  if constexpr (kHasColor<PointT>) {
    shape.colors.resize(count);
    for (std::size_t i = 0; i < count; ++i)
      shape.colors[i] = unpackColor(cloud[index_of(i)].rgba);
  }
  shape.sensor = Pose(cloud.sensor_orientation_.template cast<double>().normalized());
  shape.sensor->translation() = cloud.sensor_origin_.template head<3>().template cast<double>();
  return shape;
}

}  // namespace detail

template <typename PointT>
Shape toShape(const pcl::PointCloud<PointT>& cloud) {
  Shape shape = detail::gatherShape(cloud, cloud.size(), [](std::size_t i) { return i; });
  if (cloud.isOrganized() && std::size_t{cloud.width} * cloud.height == cloud.size())
    shape.width = cloud.width;
  return shape;
}

template <typename PointT>
Shape toShape(const pcl::PointCloud<PointT>& cloud, const pcl::Indices& indices) {
  for (const pcl::index_t index : indices) {
    if (static_cast<std::size_t>(index) >= cloud.size()) {
      throw InputError("index " + std::to_string(index) + " lies outside a cloud of " +
                       std::to_string(cloud.size()) + " points");
    }
  }
  return detail::gatherShape(cloud, indices.size(), [&](std::size_t i) { return indices[i]; });
}

template <typename PointT>
pcl::PointCloud<PointT> toPointCloud(const Shape& shape) {
  pcl::PointCloud<PointT> cloud;
  if (shape.width > 0)
    cloud.resize(shape.width, shape.points.size() / shape.width);
  else
    cloud.resize(shape.points.size());
  for (std::size_t i = 0; i < cloud.size(); ++i) {
    PointT& point = cloud[i];
    const Eigen::Vector3d position = shape.position(i);
    point.x = position.x();
    point.y = position.y();
    point.z = position.z();
    cloud.is_dense = cloud.is_dense && position.allFinite();
    if constexpr (detail::kHasNormal<PointT>) {
      if (!shape.normals.empty()) {
        point.normal_x = shape.normals[i].x();
        point.normal_y = shape.normals[i].y();
        point.normal_z = shape.normals[i].z();
      }
    }
    if constexpr (detail::kHasColor<PointT>) {
      if (shape.hasColors())
        point.rgba = packColor(shape.colors[i]);
    }
  }
  if (shape.sensor) {
    cloud.sensor_origin_.template head<3>() = shape.sensor->translation().cast<float>();
    cloud.sensor_orientation_ = Eigen::Quaterniond(shape.sensor->linear()).cast<float>();
  }
  return cloud;
}

}  // namespace shapeseek
