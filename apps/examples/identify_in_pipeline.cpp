// The end of a usual PCL pipeline: take the table away, cluster the rest, identify each cluster.

#include <shapeseek/recognition/bow_recognizer.h>
#include <shapeseek/synthetic/parts.h>
#include <shapeseek/synthetic/scenes.h>

#include <pcl/filters/filter.h>
#include <pcl/point_types.h>
#include <pcl/segmentation/extract_clusters.h>
#include <pcl/segmentation/sac_segmentation.h>

#include <iostream>
#include <set>

namespace {

using Cloud = pcl::PointCloud<pcl::PointXYZ>;

pcl::IndicesPtr pointsOffTheTable(const Cloud::ConstPtr& frame) {
  pcl::SACSegmentation<pcl::PointXYZ> segmentation;
  segmentation.setModelType(pcl::SACMODEL_PLANE);
  segmentation.setDistanceThreshold(0.004);
  segmentation.setInputCloud(frame);
  pcl::PointIndices table;
  pcl::ModelCoefficients plane;
  segmentation.segment(table, plane);

  const Eigen::Vector4f equation(plane.values.data());
  auto rest = std::make_shared<pcl::Indices>();
  for (std::size_t i = 0; i < frame->size(); ++i) {
    if (std::abs(equation.dot((*frame)[i].getVector3fMap().homogeneous())) > 0.004F)
      rest->push_back(static_cast<pcl::index_t>(i));
  }
  return rest;
}

std::vector<pcl::PointIndices> clustersOnTheTable(const Cloud::ConstPtr& frame) {
  pcl::EuclideanClusterExtraction<pcl::PointXYZ> extraction;
  extraction.setClusterTolerance(0.008);
  extraction.setMinClusterSize(300);
  extraction.setInputCloud(frame);
  extraction.setIndices(pointsOffTheTable(frame));
  std::vector<pcl::PointIndices> clusters;
  extraction.extract(clusters);
  return clusters;
}

}  // namespace

int main() {
  shapeseek::BowRecognizer<pcl::PointXYZ> recognizer;  // In memory; give it a path to keep it.
  for (const char* family : {"bracket", "fitting", "housing", "lever"})
    recognizer.addModel(family, shapeseek::toPolygonMesh(shapeseek::makePart(family, 0).mesh));

  // In place of a camera's frame.
  const shapeseek::Scene scene = shapeseek::makeScene(
      {shapeseek::makePart("bracket", 0).mesh, shapeseek::makePart("housing", 0).mesh});
  const auto frame = shapeseek::toPointCloud<pcl::PointXYZ>(scene.cloud).makeShared();
  pcl::Indices kept;
  pcl::removeNaNFromPointCloud(*frame, *frame, kept);

  std::set<std::string> found;
  for (const pcl::PointIndices& cluster : clustersOnTheTable(frame)) {
    const shapeseek::Identification answer = recognizer.identify(*frame, cluster.indices);
    if (!answer.match && !answer.ambiguous && !answer.differs)
      continue;
    const shapeseek::Recognition& best = answer.results[0];
    std::cout << best.model << " at " << best.scan_from_model->translation().transpose() << '\n';
    found.insert(best.model);
  }
  return found == std::set<std::string>{"bracket", "housing"} ? 0 : 1;
}
