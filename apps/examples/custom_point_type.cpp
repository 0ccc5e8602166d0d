// Any struct with x, y and z is a point type: it needs no registration, and no PCL library.

#include <shapeseek/geometry/virtual_scanner.h>
#include <shapeseek/recognition/bow_recognizer.h>
#include <shapeseek/synthetic/parts.h>

#include <iostream>

struct LidarReturn {
  float x, y, z;
  std::uint16_t ring;
};

int main() {
  shapeseek::BowRecognizer<LidarReturn> recognizer;
  for (const char* family : {"bracket", "figure", "lever"})
    recognizer.addModel(family, shapeseek::makePart(family, 0).mesh);

  const shapeseek::VirtualScan truth = shapeseek::scanShape(shapeseek::makePart("figure", 0).mesh);
  pcl::PointCloud<LidarReturn> scan;
  for (const Eigen::Vector3f& point : truth.cloud.points)
    scan.push_back({point.x(), point.y(), point.z(), 0});

  const shapeseek::Identification answer = recognizer.identify(scan);
  if (!answer.match)
    return 1;
  const shapeseek::Recognition& best = answer.results[0];
  const pcl::PointCloud<LidarReturn> complete = recognizer.getModelCloud(best.model);
  std::cout << best.model << ", with " << complete.size() << " points\n"
            << best.scan_from_model->matrix() << '\n';
  return best.model == "figure" && best.scan_from_model->isApprox(truth.scan_from_model, 0.02) ? 0
                                                                                               : 1;
}
