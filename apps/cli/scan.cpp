#include "arguments.h"

#include <shapeseek/geometry/virtual_scanner.h>
#include <shapeseek/report/answers.h>
#include <shapeseek/report/text_table.h>
#include <shapeseek/storage/database.h>

#include <format>

#include "common/joined.h"

namespace shapeseek::cli {
namespace {

constexpr std::size_t kMostScanPixels = 4000;

class ScanCommand : public Command {
 public:
  void declare(Parser& parser) override {
    parser.example("shapeseek scan gear.stl -o view.pcd --noise 0.0005 --hidden 0.3 --seed 7");
    parser.positional("MODEL", model_, "A mesh or a dense cloud; with --database, a stored model");
    parser.option("--database", "DB", database_, "Take the model from this database");
    output_.declare(parser, "MODEL-scan.pcd");
    parser.option(
        "--sensor-kind", joined(kSensorKindNames, "|"),
        "Give the scan the faults of such a sensor, drawn by the seed (default: none)",
        [this](const std::string& name) { options_.sensor_kind = sensorKindNamed(name); });
    parser.option("--noise", "LENGTH", options_.faults.noise,
                  "The deviation of the depth, in the model's coordinates (default: the sensor "
                  "kind's, or 0)");
    parser.option("--hidden", "SHARE", options_.faults.hidden_share,
                  "The share of the view that an occluder hides (default 0)");
    parser.option(
        "--direction", "X,Y,Z", "From the model to the camera (default: by the seed)",
        [this](const std::string& text) {
          options_.direction =
              Eigen::Vector3d(Parser::parseNumbers(text, {3}).data()).cast<float>().normalized();
        });
    parser.option("--distance", "RADII", options_.distance,
                  "Of the camera from the model (default 6)");
    parser.option("--pixels", "N", pixels_, "Across the model's bounding sphere (default 160)");
    parser.option("--seed", "N", seed_, "Of the direction and the faults (default 0)");
    declareLimits(parser, limits_);
  }

  void run(Console& console) override {
    checkOptions();
    options_.pixels = static_cast<int>(pixels_);
    options_.seed = seed_;
    const Snapshot::ConstPtr models = database_ ? Database(*database_).snapshot() : nullptr;
    if (models)
      output_.spareFilesOf(*models);
    console.answerEach({model_}, [&](std::size_t) {
      const std::filesystem::path name = std::filesystem::path(model_).filename();
      const Shape shape = models ? models->shapeOf(model_) : readShape(model_, limits_);
      const VirtualScan scan = scanShape(shape, options_);
      if (scan.cloud.points.empty())
        throw InputError("the camera sees nothing of it; try another --direction");
      const std::string path =
          output_.write(scan.cloud, (database_ ? name : name.stem()).string() + "-scan.pcd");
      const Json pose = poseJson(scan.scan_from_model);
      if (!console.json()) {
        return std::format("wrote {}: {} points\n  true pose {}\n", printable(path),
                           scan.cloud.points.size(), pose.text());
      }
      Json json = Json::object();
      json.add("query", model_).add("output", path).add("points", scan.cloud.points.size());
      return json.add("pose", pose).line();
    });
  }

 private:
  void checkOptions() const {
    const SensorFaults& faults = options_.faults;
    if (faults.noise < 0)
      throw UsageError("--noise cannot be negative");
    if (faults.hidden_share < 0 || faults.hidden_share >= 1)
      throw UsageError("--hidden is a share from 0 to below 1, such as 0.3");
    if (options_.direction && options_.direction->isZero())
      throw UsageError("--direction cannot be 0,0,0");
    if (options_.distance <= 1)
      throw UsageError("--distance must be above 1, which is where the model ends");
    if (pixels_ == 0 || pixels_ > kMostScanPixels)
      throw UsageError(std::format("--pixels must be from 1 to {}", kMostScanPixels));
  }

  std::string model_;
  std::optional<std::string> database_;
  OutputArgument output_;
  ScanOptions options_;
  std::size_t pixels_ = options_.pixels;
  std::size_t seed_ = 0;
  ReadOptions limits_;
};

}  // namespace

std::unique_ptr<Command> scanCommand() { return std::make_unique<ScanCommand>(); }

}  // namespace shapeseek::cli
