#include <shapeseek/common/error.h>
#include <shapeseek/io/bop.h>
#include <shapeseek/io/bop_truth.h>

#include <algorithm>
#include <format>
#include <set>

namespace shapeseek {
namespace {

constexpr double kBopUnit = 0.001;

class BopNames {
 public:
  explicit BopNames(const std::vector<ModelInfo>& models) {
    for (const ModelInfo& model : models) {
      try {
        names_[bopId(model.name)].insert(model.name);
      } catch (const InputError&) {
        continue;  // It is none of BOP's.
      }
    }
  }

  std::string operator()(int object) const {
    const auto found = names_.find(object);
    if (found == names_.end())
      return std::format("obj_{:06}", object);
    if (found->second.size() > 1) {
      throw InputError(
          std::format("BOP's object {} could be '{}' or '{}'; index one data set alone", object,
                      *found->second.begin(), *found->second.rbegin()));
    }
    return *found->second.begin();
  }

 private:
  std::map<int, std::set<std::string>> names_;
};

Pose inMetres(Pose pose) {
  pose.translation() *= kBopUnit;
  return pose;
}

}  // namespace

TruePoses readBopTruth(const std::filesystem::path& path, const std::vector<ModelInfo>& models) {
  const BopNames name_of(models);
  std::map<int, std::vector<TrueObject>> by_image;
  for (const BopPose& pose : readBopPoses(path))
    by_image[pose.image].push_back(
        {name_of(pose.object), inMetres(pose.camera_from_model), kBopUnit});
  TruePoses truth{true, {}};
  for (auto& [image, objects] : by_image) {
    truth.scenes.push_back(
        {path.parent_path() / "depth" / std::format("{:06}.png", image), std::move(objects)});
  }
  return truth;
}

std::map<std::pair<int, int>, std::vector<Recognition>> readBopResults(
    const std::filesystem::path& path, const std::vector<ModelInfo>& models) {
  const BopNames name_of(models);
  std::vector<BopPose> poses = readBopPoses(path);
  std::stable_sort(poses.begin(), poses.end(),
                   [](const BopPose& a, const BopPose& b) { return a.score > b.score; });
  std::map<std::pair<int, int>, std::vector<Recognition>> results;
  for (const BopPose& pose : poses) {
    Recognition& result = results[{pose.scene, pose.image}].emplace_back();
    result.model = name_of(pose.object);
    result.score = pose.score;
    result.scan_from_model = inMetres(pose.camera_from_model);
    result.scale = kBopUnit;
  }
  return results;
}

}  // namespace shapeseek
