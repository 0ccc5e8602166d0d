// Every stored model in a cluttered depth frame, with no segmentation in front.

#include <shapeseek/recognition/scene_detector.h>
#include <shapeseek/synthetic/parts.h>
#include <shapeseek/synthetic/scenes.h>

#include <pcl/point_types.h>

#include <iostream>
#include <set>

int main() {
  shapeseek::Recognizer recognizer;
  for (const char* family : {"bracket", "figure", "housing", "lever"})
    recognizer.addModel(family, shapeseek::makePart(family, 0).mesh);

  // In place of a camera's frame.
  shapeseek::SceneOptions options;
  options.layout = shapeseek::SceneLayout::kCrowdedTable;
  const shapeseek::Scene scene = shapeseek::makeScene(
      {shapeseek::makePart("figure", 0).mesh, shapeseek::makePart("housing", 0).mesh}, options);
  const auto frame = shapeseek::toPointCloud<pcl::PointXYZ>(scene.cloud);

  std::multiset<std::string> found;
  const shapeseek::SceneDetector<pcl::PointXYZ> detector(recognizer);
  for (const shapeseek::Detection& object : detector.detect(frame).results) {
    std::cout << object.model << " at " << object.scan_from_model->translation().transpose()
              << ", on " << object.indices.size() << " points\n";
    found.insert(object.model);
  }
  return found == std::multiset<std::string>{"figure", "housing"} ? 0 : 1;
}
