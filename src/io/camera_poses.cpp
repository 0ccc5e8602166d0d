#include <shapeseek/common/error.h>
#include <shapeseek/io/camera_poses.h>
#include <shapeseek/io/table.h>
#include <shapeseek/io/true_poses.h>

#include <algorithm>
#include <format>
#include <ranges>

namespace shapeseek {

std::vector<Pose> readCameraPoses(const std::filesystem::path& table,
                                  const std::vector<std::filesystem::path>& scans) {
  const Table::Names file_names{"scan", "view", "scene", "file"};
  const Table read = readTable(table, file_names);
  const std::size_t file_column = read.column(file_names);
  const std::size_t pose_column = read.column({"pose"});
  std::vector<Pose> poses;
  for (const std::filesystem::path& scan : scans) {
    const auto names_it = [&](const Table::Row& row) {
      std::string file = row.cells[file_column];
      std::ranges::replace(file, '\\', '/');
      std::error_code missing;
      return file == scan.filename() ||
             std::filesystem::equivalent(table.parent_path() / file, scan, missing);
    };
    auto rows = read.rows | std::views::filter(names_it);
    if (const auto count = std::ranges::distance(rows); count != 1)
      throw InputError(std::format("{}: it has {} rows for {}, and needs one", table.string(),
                                   count, scan.string()));
    const std::optional<Pose> pose = poseOfNumbers(read.numbers(rows.front(), pose_column));
    if (!pose)
      throw InputError(
          std::format("{}: line {}: {}", table.string(), rows.front().line, kHowToWriteAPose));
    poses.push_back(*pose);
  }
  return poses;
}

}  // namespace shapeseek
