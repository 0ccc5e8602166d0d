#include <shapeseek/common/error.h>
#include <shapeseek/io/file.h>
#include <shapeseek/io/table.h>
#include <shapeseek/io/true_poses.h>

#include <algorithm>
#include <format>
#include <map>

#include "common/joined.h"

namespace shapeseek {
namespace {

// Reads the cells of one row by their columns' names. A missing column reads as an empty cell.
class TruthRow {
 public:
  TruthRow(const Table& table, const Table::Row& row) : table_(table), row_(row) {}

  std::string text(const char* column) const {
    const std::optional<std::size_t> found = table_.findColumn({column});
    return found ? row_.cells[*found] : "";
  }

  TrueObject object() const {
    TrueObject object{row_.cells[table_.column({"model", "name"})]};
    if (!text("pose").empty()) {
      object.scan_from_model = poseOfNumbers(numbers("pose"));
      if (!object.scan_from_model)
        refuse(kHowToWriteAPose);
    }
    if (!text("scale").empty())
      object.scale = positive("scale", 1);
    object.tolerance = positive("tolerance", object.tolerance);
    return object;
  }

  [[noreturn]] void refuse(std::string_view cause) const {
    throw InputError(std::format("{}: line {}: {}", table_.path.string(), row_.line, cause));
  }

 private:
  std::vector<double> numbers(const char* column) const {
    return table_.numbers(row_, table_.column({column}));
  }

  double positive(const char* column, double otherwise) const {
    if (text(column).empty())
      return otherwise;
    const std::vector<double> values = numbers(column);
    if (values.size() != 1 || values[0] <= 0)
      refuse(std::format("the {} must be one number above 0", column));
    return values[0];
  }

  const Table& table_;
  const Table::Row& row_;
};

}  // namespace

TruePoses readTruePoses(const std::filesystem::path& path) {
  const Table::Names file_names{"scan", "scene", "file"};
  const Table table = readTable(path, file_names);
  const std::size_t file_column = table.column(file_names);
  TruePoses truth;
  truth.of_scenes = table.findColumn({"scene"}) == file_column;

  std::map<std::string, std::size_t> positions;
  for (const Table::Row& row : table.rows) {
    const TruthRow cells(table, row);
    std::string file = row.cells[file_column];
    if (file.empty())
      cells.refuse("it names no file");
    std::replace(file.begin(), file.end(), '\\', '/');
    const auto [entry, is_new] = positions.emplace(file, truth.scenes.size());
    if (is_new)
      truth.scenes.push_back({path.parent_path() / file, {}, cells.text("group")});
    else if (!truth.of_scenes)
      cells.refuse("this scan has a row already; for several objects, name the column 'scene'");
    truth.scenes[entry->second].objects.push_back(cells.object());
  }
  if (truth.scenes.empty())
    throw InputError(path.string() + ": it has no rows below its header");
  return truth;
}

void writeTruePoses(const std::filesystem::path& path, const std::vector<TrueScene>& scans) {
  std::string text = "scan,model,pose\n";
  for (const TrueScene& scan : scans) {
    const TrueObject& object = scan.objects.at(0);
    std::vector<double> numbers;
    for (int i = 0; object.scan_from_model && i < 12; ++i)
      numbers.push_back((*object.scan_from_model)(i / 4, i % 4));
    text += csvRow({scan.file.string(), object.model, joined(numbers, " ")});
  }
  writeFile(path, text);
}

std::optional<Pose> poseOfNumbers(const std::vector<double>& numbers) {
  constexpr double kRounding = 0.02;  // Of a rotation typed with two decimals.
  const bool is_affine =
      numbers.size() == 12 ||
      (numbers.size() == 16 && (Eigen::Vector4d(&numbers[12]) - Eigen::Vector4d::UnitW()).isZero());
  if (!is_affine)
    return std::nullopt;
  Pose pose = Pose::Identity();
  pose.affine() = Eigen::Map<const Eigen::Matrix<double, 3, 4, Eigen::RowMajor>>(numbers.data());
  if (!pose.linear().isUnitary(kRounding) || pose.linear().determinant() < 0)
    return std::nullopt;
  pose.linear() = Eigen::Quaterniond(pose.linear()).normalized().toRotationMatrix();
  return pose;
}

}  // namespace shapeseek
