#include <shapeseek/io/bop.h>

#include <shapeseek/io/table.h>

#include "io/json_file.h"
#include "io/text.h"

#include <format>
#include <span>

#include "common/joined.h"

#include <charconv>

namespace shapeseek {
namespace {

std::optional<int> trailingNumber(std::string_view name) {
  const std::size_t start = name.find_last_not_of("0123456789") + 1;
  int number = 0;
  const auto result = std::from_chars(name.data() + start, name.data() + name.size(), number);
  return result.ec == std::errc() ? std::optional(number) : std::nullopt;
}

std::optional<Pose> bopTransform(const std::vector<double>& r, const std::vector<double>& t) {
  if (r.size() != 9 || t.size() != 3)
    return std::nullopt;
  Pose pose(Eigen::Translation3d(t[0], t[1], t[2]));
  pose.linear() = Eigen::Matrix<double, 3, 3, Eigen::RowMajor>(r.data());
  return pose.linear().isUnitary(0.05) ? std::optional(pose) : std::nullopt;
}

constexpr std::string_view kNoBopPose = "R must be a rotation of 9 numbers, and t must have 3";

std::vector<BopPose> bopTruth(const nlohmann::json& images, int scene) {
  std::vector<BopPose> poses;
  for (const auto& image : images.items()) {
    for (const nlohmann::json& object : image.value()) {
      const std::optional<Pose> pose = bopTransform(object.at("cam_R_m2c"), object.at("cam_t_m2c"));
      if (!pose)
        throw InputError(std::format("image {}: {}", io::excerpt(image.key()), kNoBopPose));
      poses.push_back({scene, bopId(image.key()), object.at("obj_id").get<int>(), 1, *pose});
    }
  }
  return poses;
}

std::vector<BopPose> bopResults(const Table& table) {
  std::vector<BopPose> poses;
  for (const Table::Row& row : table.rows) {
    const auto refuse = [&](std::string_view cause) {
      throw InputError(std::format("{}: line {}: {}", table.path.string(), row.line, cause));
    };
    const auto numbers = [&](const char* name) { return table.numbers(row, table.column({name})); };
    const auto number = [&](const char* name) {
      const std::vector<double> values = numbers(name);
      if (values.size() != 1 || std::abs(values[0]) > std::numeric_limits<int>::max())
        refuse(std::format("{} must be one number", name));
      return values[0];
    };
    const std::optional<Pose> pose = bopTransform(numbers("R"), numbers("t"));
    if (!pose)
      refuse(kNoBopPose);
    poses.push_back({static_cast<int>(number("scene_id")), static_cast<int>(number("im_id")),
                     static_cast<int>(number("obj_id")), number("score"), *pose, number("time")});
  }
  return poses;
}

}  // namespace

int bopId(std::string_view name) {
  if (const std::optional<int> number = trailingNumber(name))
    return *number;
  throw InputError(std::format(
      "BOP knows images and objects by number, but the name \"{}\" does not end in one", name));
}

std::pair<int, int> bopSceneAndImage(const std::filesystem::path& path) {
  const auto folder = std::filesystem::absolute(path).lexically_normal().parent_path();
  return {trailingNumber(folder.parent_path().filename().string()).value_or(0),
          bopId(path.stem().string())};
}

void writeBopPoses(const std::filesystem::path& path, const std::vector<BopPose>& poses) {
  std::string text = "scene_id,im_id,obj_id,score,R,t,time\n";
  for (const BopPose& pose : poses) {
    const Eigen::Matrix3d by_rows = pose.camera_from_model.linear().transpose();
    const Eigen::Vector3d t = pose.camera_from_model.translation();
    text +=
        std::format("{},{},{},{},{},{} {} {},{}\n", pose.scene, pose.image, pose.object, pose.score,
                    joined(std::span(by_rows.data(), 9), " "), t.x(), t.y(), t.z(), pose.seconds);
  }
  writeFile(path, text);
}

std::vector<BopPose> readBopPoses(const std::filesystem::path& path) {
  if (!io::sameWord(path.extension().string(), ".json"))
    return bopResults(readTable(path, {"scene_id"}));
  const auto folder = std::filesystem::absolute(path).lexically_normal().parent_path();
  const int scene = trailingNumber(folder.filename().string()).value_or(0);
  return io::parseFile(path, [&](std::string_view bytes) {
    return io::withJson(bytes, "BOP",
                        [&](const nlohmann::json& file) { return bopTruth(file, scene); });
  });
}

}  // namespace shapeseek
