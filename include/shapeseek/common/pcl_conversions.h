#pragma once

#include <shapeseek/common/shape.h>

#include <pcl/point_cloud.h>
#include <pcl/types.h>

namespace pcl {
struct PolygonMesh;
}

namespace shapeseek {

/** \brief A cloud of any point type with x, y and z. Point i stays point i, and the normals (if
 * the type has them), the organization and the sensor's pose are kept. */
template <typename PointT>
Shape toShape(const pcl::PointCloud<PointT>& cloud);

/** \brief The given points of a cloud, in the given order and unorganized.
 * \throws InputError if an index lies outside the cloud. */
template <typename PointT>
Shape toShape(const pcl::PointCloud<PointT>& cloud, const pcl::Indices& indices);

/** \brief A mesh whose x, y and z are floats or doubles, with its polygons split into triangles.
 * \throws InputError if it has no such coordinates, or fewer bytes or vertices than it claims. */
Shape toShape(const pcl::PolygonMesh& mesh);

/** \brief A shape's points in its file's coordinates, with the normals if `PointT` has them. */
template <typename PointT>
pcl::PointCloud<PointT> toPointCloud(const Shape& shape);

/** \brief A shape's points and triangles in its file's coordinates. */
pcl::PolygonMesh toPolygonMesh(const Shape& shape);

}  // namespace shapeseek

#include <shapeseek/common/impl/pcl_conversions.hpp>
