#pragma once

#include <shapeseek/common/pcl_conversions.h>
#include <shapeseek/features/cloud_features.h>
#include <shapeseek/features/feature_estimation.h>

// PCL compiles its base for its own point types only; this makes it for a user's too.
#include <pcl/impl/pcl_base.hpp>

namespace shapeseek {

template <typename PointT>
Features FeatureEstimation<PointT>::describe() {
  if (!this->input_ || !describer_)
    throw UsageError("an estimator needs a describer, and setInputCloud() before compute()");
  this->initCompute();
  Shape input = toShape(*this->input_, *this->indices_);
  Shape surface = toShape(surface_ ? *surface_ : *this->input_);
  if (normals_) {
    if (normals_->size() != surface.points.size())
      throw UsageError("setInputNormals() needs one normal for each point of the search surface");
    surface.normals.clear();
    for (const pcl::Normal& normal : *normals_)
      surface.normals.emplace_back(normal.normal_x, normal.normal_y, normal.normal_z);
    if (!surface_) {
      input.normals.clear();
      for (const pcl::index_t index : *this->indices_)
        input.normals.push_back(surface.normals[index]);
    }
  }
  const bool detects_in_input =
      !surface_ && !std::dynamic_pointer_cast<const PointDescriber>(describer_);
  Features features = describeCloud(*describer_, input, detects_in_input ? input : surface);
  Shape keypoints;
  keypoints.points = features.positions;
  keypoints_ = toPointCloud<pcl::PointXYZ>(keypoints);
  keypoints_.header = this->input_->header;
  return features;
}

template <typename PointT>
Features FeatureEstimation<PointT>::compute() {
  const Features all = describe();
  Features finite;
  std::vector<std::size_t> rows;
  for (std::size_t i = 0; i < all.positions.size(); ++i) {
    if (all.positions[i].allFinite()) {
      finite.positions.push_back(all.positions[i]);
      rows.push_back(i);
    }
  }
  finite.descriptors = all.descriptors.select(rows);
  return finite;
}

template <typename PointT>
template <int N>
void FeatureEstimation<PointT>::compute(pcl::PointCloud<pcl::Histogram<N>>& descriptors) {
  const Matrix rows = describe().descriptors;
  if (rows.cols() != N) {
    throw UsageError(describer_->name() + " gives " + std::to_string(rows.cols()) +
                     " numbers, so it needs a pcl::Histogram of that size, not of " +
                     std::to_string(N));
  }
  descriptors.clear();
  descriptors.resize(rows.rows());
  for (std::size_t i = 0; i < rows.rows(); ++i)
    std::copy_n(rows.row(i), N, descriptors[i].histogram);
  descriptors.header = this->input_->header;
  descriptors.is_dense = keypoints_.is_dense;
}

}  // namespace shapeseek
