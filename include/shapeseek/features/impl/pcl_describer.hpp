#pragma once

#include <shapeseek/common/pcl_conversions.h>
#include <shapeseek/features/pcl_describer.h>
#include <shapeseek/geometry/kd_tree.h>

#include <pcl/point_representation.h>

namespace pcl {
template <typename PointInT, typename PointOutT>
class Feature;
}

namespace shapeseek {
namespace detail {

// Some estimators, such as SHOT, make their type names private. These are only ever declared.
template <typename PointT, typename DescriptorT>
std::pair<PointT, DescriptorT> pointTypesOf(const pcl::Feature<PointT, DescriptorT>&);
template <typename Owner, typename Normals>
Normals normalsOf(void (Owner::*)(const std::shared_ptr<const Normals>&));

template <typename Estimator, typename = void>
inline constexpr bool kTakesNormals = false;
template <typename Estimator>
inline constexpr bool kTakesNormals<Estimator, std::void_t<decltype(&Estimator::setInputNormals)>> =
    true;

template <typename DescriptorT>
Matrix descriptorRows(const pcl::PointCloud<DescriptorT>& descriptors) {
  const pcl::DefaultPointRepresentation<DescriptorT> representation;
  Matrix rows(descriptors.size(), representation.getNumberOfDimensions());
  for (std::size_t i = 0; i < descriptors.size(); ++i)
    representation.copyToFloatArray(descriptors[i], rows.row(i));
  return rows;
}

// PCL's default representation would keep only a histogram's first three numbers.
template <int N>
Matrix descriptorRows(const pcl::PointCloud<pcl::Histogram<N>>& descriptors) {
  Matrix rows(descriptors.size(), N);
  for (std::size_t i = 0; i < descriptors.size(); ++i)
    std::copy_n(descriptors[i].histogram, N, rows.row(i));
  return rows;
}

inline bool isFiniteRow(const Matrix& rows, std::size_t i) {
  return std::all_of(rows.row(i), rows.row(i + 1),
                     [](float value) { return std::isfinite(value); });
}

}  // namespace detail

template <typename Estimator>
std::string PclDescriber<Estimator>::name() const {
  return "pcl/" + name_ + "(points=" + std::to_string(keypoints()) +
         ",support=" + std::to_string(std::lround(support_ * 1e4F)) + "e-4)";
}

template <typename Estimator>
Matrix PclDescriber<Estimator>::describeAt(const Surface& surface, const Points& points,
                                           const Points& /*normals*/) const {
  // Some estimators weigh by plain distance, as FPFH does, so size must not reach them.
  Shape unit;
  for (const Eigen::Vector3f& point : surface.points)
    unit.points.emplace_back((point - surface.centre) / surface.radius);
  unit.normals = surface.normals;
  const KdTree tree(surface.points);
  const auto indices = std::make_shared<pcl::Indices>();
  for (const Eigen::Vector3f& point : points)
    indices->push_back(static_cast<pcl::index_t>(tree.nearest(point).index));

  Estimator estimator;
  using Types = decltype(detail::pointTypesOf(estimator));
  estimator.setInputCloud(toPointCloud<typename Types::first_type>(unit).makeShared());
  estimator.setIndices(indices);
  estimator.setRadiusSearch(support_);
  if constexpr (detail::kTakesNormals<Estimator>) {
    using Normals = decltype(detail::normalsOf(&Estimator::setInputNormals));
    const auto normals = std::make_shared<Normals>(unit.normals.size(), 1);
    for (std::size_t i = 0; i < normals->size(); ++i)
      (*normals)[i].getNormalVector3fMap() = unit.normals[i];
    estimator.setInputNormals(normals);
  }
  if (configure_)
    configure_(estimator);
  pcl::PointCloud<typename Types::second_type> descriptors;
  estimator.compute(descriptors);
  if (descriptors.size() != points.size())
    throw InputError("PCL's estimator " + name_ + " did not describe each point; see its message");
  Matrix rows = detail::descriptorRows(descriptors);
  for (std::size_t i = 0; i < rows.rows(); ++i) {
    if (!detail::isFiniteRow(rows, i))
      std::fill_n(rows.row(i), rows.cols(), 0.F);
  }
  return rows;
}

template <typename PointT, typename DescriptorT>
Features toFeatures(const pcl::PointCloud<PointT>& keypoints,
                    const pcl::PointCloud<DescriptorT>& descriptors) {
  if (keypoints.size() != descriptors.size())
    throw UsageError("there must be one descriptor for each keypoint");
  const Matrix rows = detail::descriptorRows(descriptors);
  Features features;
  std::vector<std::size_t> finite;
  for (std::size_t i = 0; i < keypoints.size(); ++i) {
    const Eigen::Vector3f position(keypoints[i].x, keypoints[i].y, keypoints[i].z);
    if (position.allFinite() && detail::isFiniteRow(rows, i)) {
      features.positions.push_back(position);
      finite.push_back(i);
    }
  }
  features.descriptors = rows.select(finite);
  return features;
}

}  // namespace shapeseek
