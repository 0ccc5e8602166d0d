#pragma once

#include <shapeseek/features/shell_descriptor.h>
#include <shapeseek/features/spin_image.h>
#include <shapeseek/features/surf_3d.h>

#include <pcl/pcl_base.h>
#include <pcl/point_types.h>

namespace shapeseek {

/** \brief Any Describer as an estimator that reads like a `pcl::Feature`, for any point type with
 * x, y and z. It needs `pcl_common` at link time.
 *
 * \code
 * SpinImageEstimation<pcl::PointXYZ> spin;
 * spin.setInputCloud(keypoints);
 * spin.setSearchSurface(cloud);
 * spin.compute(histograms);  // A cloud of pcl::Histogram<144>, or a Matrix.
 * \endcode
 *
 * A PointDescriber describes each input point. A describer with a detector, such as 3D SURF, finds
 * keypoints on the search surface or, without one, among the input points; getKeypoints() has them.
 * Normals are those of setInputNormals() or of the point type, and are otherwise estimated.
 */
template <typename PointT>
class FeatureEstimation : public pcl::PCLBase<PointT> {
 public:
  /** \brief Offers this describer. */
  explicit FeatureEstimation(Describer::ConstPtr describer) : describer_(std::move(describer)) {}

  /** \brief The points that support the descriptors. Unless set, the input cloud. */
  void setSearchSurface(const typename pcl::PointCloud<PointT>::ConstPtr& surface) {
    surface_ = surface;
  }

  /** \brief A normal for each point of the search surface. */
  void setInputNormals(const pcl::PointCloud<pcl::Normal>::ConstPtr& normals) {
    normals_ = normals;
  }

  /** \brief The descriptors with their positions, as encoders and WeakShapeModel take them.
   * Input points that are not finite are left out.
   * \throws UsageError without an input cloud; InputError if there is too little to describe. */
  Features compute();

  /** \brief A row for each feature; NaN for an input point that is not finite. */
  void compute(Matrix& descriptors) { descriptors = describe().descriptors; }

  /** \brief The same for PCL's own tools. \throws UsageError unless N is the descriptor's size. */
  template <int N>
  void compute(pcl::PointCloud<pcl::Histogram<N>>& descriptors);

  /** \brief Where the features of the last compute() are, with any input points that are not
   * finite. */
  const pcl::PointCloud<pcl::PointXYZ>& getKeypoints() const { return keypoints_; }

 private:
  Features describe();

  Describer::ConstPtr describer_;
  typename pcl::PointCloud<PointT>::ConstPtr surface_;
  pcl::PointCloud<pcl::Normal>::ConstPtr normals_;
  pcl::PointCloud<pcl::PointXYZ> keypoints_;
};

/** \brief SpinImageDescriber as an estimator. */
template <typename PointT>
class SpinImageEstimation : public FeatureEstimation<PointT> {
 public:
  /** \brief The input cloud gives the basis points, so their number in `options` does not count. */
  explicit SpinImageEstimation(const SpinImageOptions& options = {})
      : FeatureEstimation<PointT>(std::make_shared<SpinImageDescriber>(options)) {}
};

/** \brief Surf3dDescriber as an estimator. */
template <typename PointT>
class Surf3dEstimation : public FeatureEstimation<PointT> {
 public:
  /** \brief Its descriptors fit `pcl::Histogram<162>`. */
  explicit Surf3dEstimation(const Surf3dOptions& options = {})
      : FeatureEstimation<PointT>(std::make_shared<Surf3dDescriber>(options)) {}
};

/** \brief ShellDescriber, the descriptor of identification, as an estimator. */
template <typename PointT>
class ShellEstimation : public FeatureEstimation<PointT> {
 public:
  /** \brief It spreads its own keypoints evenly, and fits `pcl::Histogram<kShellDescriptorSize>`.
   */
  explicit ShellEstimation(const ShellDescriber& describer = ShellDescriber())
      : FeatureEstimation<PointT>(std::make_shared<ShellDescriber>(describer)) {}
};

}  // namespace shapeseek

#include <shapeseek/features/impl/feature_estimation.hpp>
