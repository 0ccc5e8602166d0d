#include "arguments.h"

#include <shapeseek/report/answers.h>
#include <shapeseek/report/text_table.h>
#include <shapeseek/storage/database.h>

#include <format>

#include "common/joined.h"

namespace shapeseek::cli {
namespace {

std::string describeShape(const std::string& path, const Shape& shape, bool json) {
  const auto points = std::count_if(shape.points.begin(), shape.points.end(),
                                    [](const Eigen::Vector3f& point) { return point.allFinite(); });
  if (points == 0)
    throw InputError("holds no finite point");
  const Eigen::AlignedBox3d box = boundingBox(shape);
  if (json) {
    return Json::object()
        .add("query", path)
        .add("points", points)
        .add("triangles", shape.triangles.size())
        .add("min", vectorJson(box.min()))
        .add("max", vectorJson(box.max()))
        .add("unit", shape.unit)
        .add("normals", !shape.normals.empty())
        .add("width", shape.width)
        .add("sensor", shape.sensor ? poseJson(*shape.sensor) : Json())
        .line();
  }
  const Eigen::Vector3d size = box.sizes();
  std::string text = std::format("{}: {} points", printable(path), points);
  if (shape.isMesh())
    text += std::format(", {} triangles", shape.triangles.size());
  if (!shape.normals.empty())
    text += ", with normals";
  if (shape.width > 0)
    text += std::format(", organized as {}x{}", shape.width, shape.points.size() / shape.width);
  return text + std::format("\n  size {}{}\n  min  {}\n  max  {}\n", joined(size, " x ", "{:.6g}"),
                            shape.unit ? ' ' + unitText(shape.unit) : "",
                            joined(box.min(), " ", "{:.9g}"), joined(box.max(), " ", "{:.9g}"));
}

std::string describeDatabase(const std::string& path, bool verify, bool json) {
  const Snapshot::ConstPtr snapshot = Database(path).snapshot();
  if (verify)
    snapshot->verify();
  const std::size_t models = snapshot->stored().size();
  const std::uintmax_t bytes = std::filesystem::file_size(path);
  std::map<std::string, std::string> recipes;
  for (const Training& training : snapshot->trainings())
    recipes[training.task] = snapshot->inForce(training.task)->recipe;
  if (json) {
    return Json::object()
        .add("query", path)
        .add("models", models)
        .add("waiting", snapshot->waiting())
        .add("format", snapshot->formatVersion())
        .add("method", snapshot->setting("method"))
        .add("recipes", Json::object(recipes))
        .add("bytes", bytes)
        .add("record_bytes", Json::object(snapshot->sizes()))
        .add("verified", verify)
        .line();
  }
  std::string text =
      std::format("{}: {} models, {:.1f} MiB, format {}, method {}{}\n", printable(path), models,
                  static_cast<double>(bytes) / (1U << 20U), snapshot->formatVersion(),
                  printable(snapshot->setting("method")), verify ? ", no damage" : "");
  if (snapshot->waiting() > 0)
    text += std::format("  {} of them are not yet ready for queries\n", snapshot->waiting());
  TextTable table({"records", "KiB"});
  for (const auto& [kind, size] : snapshot->sizes())
    table.addRow({kind, std::to_string((size + 1023) / 1024)});
  return text + table.text("  ");
}

class InfoCommand : public Command {
 public:
  void declare(Parser& parser) override {
    parser.example("shapeseek info scan.pcd parts.db --verify");
    parser.positional("PATH", paths_, "Databases and 3D files");
    parser.flag("--verify", verify_, "Read all of each database, and report any damage");
    declareLimits(parser, limits_);
  }

  void run(Console& console) override {
    console.answerEach(paths_, [&](std::size_t i) {
      const std::filesystem::path path = paths_[i];
      try {
        return path.extension() == ".db" || Database::isDatabaseFile(path)
                   ? describeDatabase(path, verify_, console.json())
                   : describeShape(path, readShape(path, limits_), console.json());
      } catch (const DatabaseError& error) {
        throw InputError(error.what());  // Here it is one file among others.
      }
    });
  }

 private:
  std::vector<std::string> paths_;
  bool verify_ = false;
  ReadOptions limits_;
};

}  // namespace

std::unique_ptr<Command> infoCommand() { return std::make_unique<InfoCommand>(); }

}  // namespace shapeseek::cli
