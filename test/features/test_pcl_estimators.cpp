#include <gmock/gmock.h>
#include <shapeseek/features/feature_estimation.h>
#include <shapeseek/features/pcl_describer.h>
#include <shapeseek/features/view_gradients.h>
#include <shapeseek/synthetic/parts.h>

#include <pcl/features/fpfh.h>
#include <pcl/features/spin_image.h>

#include "support/matrices.h"

namespace shapeseek {
namespace {

using PclSpin = pcl::SpinImageEstimation<pcl::PointXYZ, pcl::Normal, pcl::Histogram<153>>;

struct BarePoint {
  float x, y, z;
};

class PclEstimators : public testing::Test {
 protected:
  PclEstimators() {
    Shape shape;
    shape.points = surface_.points;
    cloud_ = toPointCloud<pcl::PointXYZ>(shape).makeShared();
    for (const Eigen::Vector3f& normal : surface_.normals)
      normals_->emplace_back(normal.x(), normal.y(), normal.z());
  }

  Surface surface_ = makeSurface(makePart("bracket", 0).mesh, {1500});
  pcl::PointCloud<pcl::PointXYZ>::Ptr cloud_;
  pcl::PointCloud<pcl::Normal>::Ptr normals_ = std::make_shared<pcl::PointCloud<pcl::Normal>>();
  pcl::IndicesPtr indices_ = std::make_shared<pcl::Indices>(pcl::Indices{3, 14, 159, 265, 358});
};

TEST_F(PclEstimators, SpinImagesAgreeWithPcls) {
  const float radius = 0.6F * surface_.radius;
  SpinImageEstimation<pcl::PointXYZ> ours({0, 0, radius / std::sqrt(2.F), 9, 17});
  PclSpin theirs(8);
  theirs.setRadiusSearch(radius);
  const auto compute = [&](auto& estimator) {
    estimator.setInputCloud(cloud_);
    estimator.setInputNormals(normals_);
    estimator.setIndices(indices_);
    pcl::PointCloud<pcl::Histogram<153>> images;
    estimator.compute(images);
    return detail::descriptorRows(images);
  };
  const Matrix found = compute(ours);
  const Matrix expected = compute(theirs);
  ASSERT_EQ(found.rows(), indices_->size());
  EXPECT_LT((found.eigen() - expected.eigen()).cwiseAbs().maxCoeff(), 1e-4);
}

TEST_F(PclEstimators, TakeAUsersPointTypeWithoutNormalsAndWithGaps) {
  const auto surface = std::make_shared<pcl::PointCloud<BarePoint>>();
  for (const pcl::PointXYZ& point : *cloud_)
    surface->push_back({point.x, point.y, point.z});
  const auto keypoints = std::make_shared<pcl::PointCloud<BarePoint>>();
  keypoints->push_back({NAN, NAN, NAN});
  keypoints->push_back((*surface)[7]);
  SpinImageEstimation<BarePoint> spin;
  EXPECT_THROW(spin.compute(), UsageError);
  spin.setInputCloud(keypoints);
  spin.setSearchSurface(surface);
  Matrix images;
  spin.compute(images);
  EXPECT_TRUE(std::isnan(images(0, 0)));
  EXPECT_NEAR(images.eigen().row(1).sum(), 1, 1e-5);
  EXPECT_EQ(spin.compute().descriptors.eigen(), images.eigen().row(1));
  pcl::PointCloud<pcl::Histogram<153>> wrong_size;
  EXPECT_THROW(spin.compute(wrong_size), UsageError);
}

TEST_F(PclEstimators, ViewsAreDrawnOfACloudWithGaps) {
  const auto frame = cloud_->makeShared();
  frame->push_back({NAN, NAN, NAN});
  FeatureEstimation<pcl::PointXYZ> views(std::make_shared<ViewGradientDescriber>());
  views.setInputCloud(frame);
  const Matrix descriptors = views.compute().descriptors;
  EXPECT_TRUE(descriptors.rows() > 0 && descriptors.eigen().allFinite());
}

TEST_F(PclEstimators, ADetectorTellsItsKeypoints) {
  Surf3dEstimation<pcl::PointXYZ> surf;
  surf.setInputCloud(cloud_);
  pcl::PointCloud<pcl::Histogram<162>> descriptors;
  surf.compute(descriptors);
  const Features found = toFeatures(surf.getKeypoints(), descriptors);
  const Features expected = Surf3dDescriber().describe(surface_);
  EXPECT_LT((found.positions.at(0) - expected.positions.at(0)).norm(), 1e-3 * surface_.radius);
  EXPECT_THAT(rowOf(found.descriptors),
              testing::Pointwise(testing::FloatNear(0.01), rowOf(expected.descriptors)));
}

TEST_F(PclEstimators, ShellsAreDescribedAtPointsOfTheCloud) {
  ShellEstimation<pcl::PointXYZ> shells(ShellDescriber(0.5F, 20));
  shells.setInputCloud(cloud_);
  pcl::PointCloud<pcl::Histogram<kShellDescriptorSize>> descriptors;
  shells.compute(descriptors);
  const Features found = toFeatures(shells.getKeypoints(), descriptors);
  ASSERT_EQ(found.positions.size(), 20);
  EXPECT_LT(KdTree(surface_.points).nearest(found.positions[19]).squared_distance, 1e-12);
}

TEST_F(PclEstimators, AnyPclFeatureIsADescriber) {
  const Features spin = PclDescriber<PclSpin>("spin", 0.6F, 20).describe(surface_);
  const Features ours =
      SpinImageDescriber({20, 0.6F / std::sqrt(2.F), 0, 9, 17}).describe(surface_);
  ASSERT_EQ(spin.positions, ours.positions);
  EXPECT_LT((spin.descriptors.eigen() - ours.descriptors.eigen()).norm(),
            0.01 * ours.descriptors.eigen().norm());

  using Fpfh = pcl::FPFHEstimation<pcl::PointXYZ, pcl::Normal, pcl::FPFHSignature33>;
  const Matrix fpfh = PclDescriber<Fpfh>("fpfh", 0.2F, 5).describe(surface_).descriptors;
  ASSERT_EQ(fpfh.cols(), 33);
  EXPECT_NEAR(fpfh.eigen().row(4).sum(), 300, 0.01);  // Three histograms of 100 each.
}

}  // namespace
}  // namespace shapeseek
