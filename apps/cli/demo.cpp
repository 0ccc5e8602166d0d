#include "command.h"

#include <shapeseek/evaluation/pose_judge.h>
#include <shapeseek/geometry/virtual_scanner.h>
#include <shapeseek/ingest/ingest.h>
#include <shapeseek/io/scan_file.h>
#include <shapeseek/io/true_poses.h>
#include <shapeseek/report/answers.h>
#include <shapeseek/report/text_table.h>
#include <shapeseek/synthetic/hand_scan.h>
#include <shapeseek/synthetic/parts.h>
#include <shapeseek/synthetic/scenes.h>

#include <format>

namespace shapeseek::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kStoredParts = 30;
// Numbers for makePart(). The last is of no stored part.
constexpr std::array<std::size_t, 7> kScannedParts{0, 1, 4, 5, 13, 17, 104};
constexpr const char* kDatabaseName = "demo.db";

VirtualScan scanOf(std::size_t number) {
  ScanOptions options;
  options.faults = {0.0003F, 1.5F, 0.15F, 0.2F, 0.1F};
  options.seed = number;
  return scanShape(makePart(number).mesh, options);
}

// The scanned parts, pushed together on a table, as the default Camera sees them.
Shape clutteredFrame() {
  std::vector<Shape> meshes;
  meshes.reserve(kScannedParts.size());
  for (const std::size_t number : kScannedParts)
    meshes.push_back(makePart(number).mesh);
  SceneOptions options;
  options.layout = SceneLayout::kCrowdedTable;
  return makeScene(meshes, options).cloud;
}

// A dozen levers in a bin, from the same camera.
Shape binFrame() {
  SceneOptions options;
  options.layout = SceneLayout::kBin;
  return makeScene(std::vector(12, makePart(5).mesh), options).cloud;
}

// A stored flange on a turntable, worn in one place, as a hand-held scanner's mesh in millimetres.
Shape wornPart() {
  const Shape part = transformed(makePart(2, {.segments = 128}).mesh, Pose::Identity(), 1000);
  HandScanOptions options;
  options.resolution = 120;
  options.noise = 0.03F;
  options.sweep = 1.4F;
  options.holder = HandScanOptions::Holder::kTurntable;
  options.decimation = 0.06F;
  options.flaws = {{Flaw::Kind::kDent, {35, 25, 10}, 17, 1.5F}};
  return transformed(scanByHand(part, options), Random(2).pose(100));
}

std::string scanPath(std::size_t i) { return std::format("scans/{}.pcd", i + 1); }

std::string answerText(const Identification& answer) {
  if (answer.match)
    return answer.results[0].model;
  const std::string verdict(verdictName(answer));
  return answer.ambiguous || answer.differs ? verdict + ": " + answer.results[0].model : verdict;
}

class DemoCommand : public Command {
 public:
  void declare(Parser& parser) override {
    parser.example("shapeseek demo try/\nshapeseek identify try/demo.db try/scans/1.pcd");
    parser.positional("DIR", folder_,
                      "Keep the parts, scans, two frames and the database in this new folder",
                      false);
  }

  void run(Console& console) override {
    Console::stopAtNextProgress();
    RecognizerOptions options;
    options.progress = console.progress();
    Recognizer recognizer(folder_.empty() ? Database() : Database(prepareFolder()), options);
    storeParts(recognizer);
    const PoseJudge judge(recognizer.cascades()->collection());

    TextTable table({"scan", "truth", "answer", "error in degrees", "in mm"});
    std::vector<TrueScene> truths;
    for (std::size_t i = 0; i < kScannedParts.size(); ++i) {
      const VirtualScan scan = scanOf(kScannedParts[i]);
      const bool is_stored = kScannedParts[i] < kStoredParts;
      const TrueObject truth{is_stored ? makePart(kScannedParts[i]).name : "",
                             scan.scan_from_model};
      truths.push_back({scanPath(i), {truth}});
      if (!folder_.empty())
        writeShape(fs::path(folder_) / scanPath(i), scan.cloud);

      const Identification answer = recognizer.identify(scan.cloud);
      const std::optional<PoseError> error =
          answer.results.empty() ? std::nullopt : judge.errorIfRight(answer.results[0], truth);
      if (console.json()) {
        Json json = identificationJson(scanPath(i), answer);
        console.print(json.add("truth", is_stored ? Json(truth.model) : Json()).line());
      }
      table.addRow({std::to_string(i + 1), is_stored ? truth.model : "not stored",
                    answerText(answer), error ? std::format("{:.2f}", error->degrees) : "",
                    error ? std::format("{:.2f}", 1000 * error->distance) : ""});
    }
    if (!folder_.empty()) {
      writeTruePoses(fs::path(folder_) / "scans.csv", truths);
      writeDepthImage(fs::path(folder_) / "frame.png", clutteredFrame());
      writeDepthImage(fs::path(folder_) / "bin.png", binFrame());
      writeShape(fs::path(folder_) / "worn.stl", wornPart());
    }
    if (!console.json()) {
      console.print(
          std::format("Indexed {} generated parts, and identified noisy single views:\n\n",
                      kStoredParts) +
          table.text("  ") + '\n' + printable(nextStep()) + '\n');
    }
  }

 private:
  // Returns the database's path.
  fs::path prepareFolder() const {
    const fs::path folder = folder_;
    if (fs::exists(folder) && !fs::is_empty(folder) && !fs::exists(folder / kDatabaseName))
      throw UsageError(folder_ + ": holds other files; name a new or empty folder");
    fs::create_directories(folder / "models");
    fs::create_directories(folder / "scans");
    const Writer creating{Database(folder / kDatabaseName)};  // First, since it marks the folder.
    return folder / kDatabaseName;
  }

  void storeParts(Recognizer& recognizer) const {
    std::vector<NewModel> models;
    for (std::size_t number = 0; number < kStoredParts; ++number) {
      Part part = makePart(number);
      models.push_back({part.name, std::move(part.mesh)});
    }
    if (folder_.empty()) {
      recognizer.addModels(models);
      return;
    }
    for (const NewModel& model : models)
      writeShape(fs::path(folder_) / "models" / (model.name + ".ply"), model.shape);
    ingest(recognizer, {fs::path(folder_) / "models"});
  }

  std::string nextStep() const {
    if (folder_.empty())
      return "To keep the files and try the other commands on them: shapeseek demo DIR";
    return std::format("Try next: shapeseek identify {} {}",
                       (fs::path(folder_) / kDatabaseName).string(),
                       (fs::path(folder_) / scanPath(0)).string());
  }

  std::string folder_;
};

}  // namespace

std::unique_ptr<Command> demoCommand() { return std::make_unique<DemoCommand>(); }

}  // namespace shapeseek::cli
