// PCL's own FPFH and SHOT, each with all of Knopp et al.'s stages after it.

#include <shapeseek/features/pcl_describer.h>
#include <shapeseek/recognition/recognizer.h>
#include <shapeseek/synthetic/parts.h>

#include <pcl/features/fpfh.h>
#include <pcl/features/shot.h>

#include <iostream>

using namespace shapeseek;  // NOLINT(google-build-using-namespace)

template <typename Estimator>
bool findsAFlange(const std::string& name) {
  RecognizerOptions options;
  options.method = makeMethod("knopp");
  options.method->surface.points = 1000;
  options.method->channels[0].describer =
      std::make_shared<PclDescriber<Estimator>>(name, 0.3F, 200);
  options.tasks = Tasks::kSearch;
  std::vector<NewModel> models;
  for (const char* family : {"bolt", "figure", "flange", "fitting"})
    models.push_back({family, makePart(family, 0).mesh});
  Recognizer recognizer(Database(), options);
  recognizer.addModels(models);

  const std::string found = recognizer.search(makePart("flange", 1).mesh).results.at(0).model;
  std::cout << "By " << name << ", another flange is most like the " << found << '\n';
  return found == "flange";
}

int main() {
  using Fpfh = pcl::FPFHEstimation<pcl::PointXYZ, pcl::Normal, pcl::FPFHSignature33>;
  using Shot = pcl::SHOTEstimation<pcl::PointXYZ, pcl::Normal, pcl::SHOT352>;
  return findsAFlange<Fpfh>("fpfh/1") && findsAFlange<Shot>("shot/1") ? 0 : 1;
}
