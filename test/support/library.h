#pragma once

#include <shapeseek/evaluation/pose_judge.h>
#include <shapeseek/geometry/virtual_scanner.h>
#include <shapeseek/recognition/recognizer.h>
#include <shapeseek/synthetic/parts.h>

namespace shapeseek::test {

/** Models in memory, indexed for identification alone. */
class Library : public Recognizer {
 public:
  explicit Library(const std::vector<NewModel>& models) : Recognizer(Database(), identifyOnly()) {
    addModels(models);
  }

  /** Whether the result names this model, and puts its surface where it truly is. */
  bool isRight(const Recognition& result, const std::string& model, const Pose& pose) const {
    TrueObject truth;
    truth.model = model;
    truth.scan_from_model = pose;
    return PoseJudge(cascades()->collection()).errorIfRight(result, truth).has_value();
  }

  bool isMatch(const Identification& answer, const std::string& model, const Pose& pose) const {
    return answer.match && isRight(answer.results.at(0), model, pose);
  }

 private:
  static RecognizerOptions identifyOnly() {
    RecognizerOptions options;
    options.tasks = Tasks::kIdentify;
    return options;
  }
};

/** Generated parts under their own names. */
inline std::vector<NewModel> parts(std::size_t first, std::size_t count) {
  std::vector<NewModel> models;
  for (std::size_t i = first; i < first + count; ++i) {
    Part part = makePart(i);
    models.push_back({part.name, std::move(part.mesh)});
  }
  return models;
}

/** From above and to one side, with a good depth camera's faults. */
inline VirtualScan view(const Shape& mesh, const Eigen::Vector3f& direction = {1, 2, 4}) {
  ScanOptions options;
  options.direction = direction.normalized();
  options.faults = {0.0003F, 1.5F, 0.15F, 0.1F, 0};
  return scanShape(mesh, options);
}

}  // namespace shapeseek::test
