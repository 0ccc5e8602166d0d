#pragma once

#include <shapeseek/features/point_describer.h>

#include <pcl/point_cloud.h>

#include <functional>

namespace shapeseek {

/** \brief Any local `pcl::Feature` as a stage of the cascade. Include and link the estimator
 * yourself.
 *
 * \code
 * using Fpfh = pcl::FPFHEstimation<pcl::PointXYZ, pcl::Normal, pcl::FPFHSignature33>;
 * method.channels[0].describer = std::make_shared<PclDescriber<Fpfh>>("fpfh/1", 0.25F);
 * \endcode
 *
 * It is given the surface at a radius of 1, its normals if it takes any, and the indices of the
 * points to describe. A descriptor that it cannot compute becomes zeros.
 */
template <typename Estimator>
class PclDescriber : public PointDescriber {
 public:
  /** \brief Sets an estimator's other parameters, just before it computes. */
  using Configure = std::function<void(Estimator&)>;

  /** \param name What a database records. Change it when `configure` changes.
   * \param support The search radius, as a share of the surface's radius.
   * \param keypoints The most points of a surface that are described.
   * \param configure May be empty. */
  PclDescriber(std::string name, float support, std::size_t keypoints = 500,
               Configure configure = {})
      : PointDescriber(keypoints),
        name_(std::move(name)),
        support_(support),
        configure_(std::move(configure)) {}

  std::string name() const override;

  /** \brief Describes the surface's point that is nearest to each of `points`. */
  Matrix describeAt(const Surface& surface, const Points& points,
                    const Points& normals) const override;

 private:
  std::string name_;
  float support_;
  Configure configure_;
};

/** \brief PCL's keypoints and their descriptors, as encoders and WeakShapeModel take them. Those
 * that are not finite are left out. \throws UsageError if the clouds differ in size. */
template <typename PointT, typename DescriptorT>
Features toFeatures(const pcl::PointCloud<PointT>& keypoints,
                    const pcl::PointCloud<DescriptorT>& descriptors);

}  // namespace shapeseek

#include <shapeseek/features/impl/pcl_describer.hpp>
