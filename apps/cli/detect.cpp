#include "questions.h"
#include "report_argument.h"

#include <shapeseek/identification/detector.h>
#include <shapeseek/identification/tracker.h>
#include <shapeseek/report/aligned.h>
#include <shapeseek/report/detections.h>

#include <limits>

namespace shapeseek::cli {
namespace {

class DetectCommand : public Command {
 public:
  void declare(Parser& parser) override {
    parser.example(
        "shapeseek detect parts.db frame.pcd --aligned view/\n"
        "shapeseek detect parts.db depth.png --camera camera_info.yaml\n"
        "shapeseek detect parts.db frames/*.pcd --track");
    database_.declare(parser);
    parser.positional("SCENE", paths_, "Clouds or depth images of cluttered scenes");
    question_.declare(parser);
    parser.flag("--track", is_tracking_,
                "The scenes are consecutive frames of one camera: give each object an id");
    scenes_.declare(parser);
    parser.output("--aligned", "DIR", aligned_, "Write each scene and its posed models",
                  alignedOutput(paths_));
    parser.output("--bop", "CSV", bop_, "Write the poses in the BOP benchmark's format",
                  textOutput("a table of BOP's results", "scene_id,im_id,obj_id,score"));
    report_.declare(parser);
  }

  void run(Console& console) override {
    const Cascades::ConstPtr cascades = database_.open(console);
    const Snapshot& models = *cascades->collection();
    const DetectOptions options = question_.options(models);
    const Detector detector(cascades->identifier());
    Tracker tracker(cascades->identifier());
    const std::vector<std::string> stems = distinctStems(paths_);
    std::vector<std::vector<BopPose>> poses(paths_.size());

    const auto answer_one = [&](std::size_t i) {
      const Shape scene = scenes_.read(paths_[i]);
      const auto start = std::chrono::steady_clock::now();
      Detections answer =
          is_tracking_ ? tracker.track(scene, options) : detector.detect(scene, options);
      const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
      question_.shorten(answer);
      if (aligned_) {
        std::vector<Shape> posed;
        posed.reserve(answer.results.size());
        for (const Detection& object : answer.results)
          posed.push_back(posedModel(models, object));
        writeAligned(std::filesystem::path(*aligned_) / stems[i], scene, posed);
      }
      if (bop_)
        poses[i] = toBopPoses(paths_[i], answer, scene.unit.value_or(1), time.count());
      if (report_.isAsked())
        report_.add(i, detectionsHtml(paths_[i], scene, answer, models, paths_.size()));
      return console.json() ? detectionsJson(paths_[i], answer, question_.with_indices).line()
                            : detectionsText(paths_[i], answer);
    };
    console.answerEach(paths_, answer_one,
                       is_tracking_ ? Console::Pace::kInTurn : Console::Pace::kSideBySide);

    report_.write("Objects detected with " + database_.path, paths_);
    if (bop_) {
      std::vector<BopPose> all;
      for (const std::vector<BopPose>& of_scene : poses)
        all.insert(all.end(), of_scene.begin(), of_scene.end());
      writeBopPoses(*bop_, all);
    }
  }

 private:
  DatabaseArgument database_;
  std::vector<std::string> paths_;
  ScanArguments scenes_;
  DetectArguments question_;
  bool is_tracking_ = false;
  std::optional<std::string> aligned_;
  std::optional<std::string> bop_;
  ReportArgument report_;
};

}  // namespace

std::unique_ptr<Command> detectCommand() { return std::make_unique<DetectCommand>(); }

}  // namespace shapeseek::cli
