#include "arguments.h"

#include <shapeseek/io/camera_poses.h>
#include <shapeseek/recognition/recognizer.h>
#include <shapeseek/report/taught.h>

namespace shapeseek::cli {
namespace {

class TeachCommand : public Command {
 public:
  void declare(Parser& parser) override {
    parser.example(
        "shapeseek teach parts.db mug views/*.pcd\n"
        "shapeseek teach parts.db mug depth/*.png --camera camera_info.yaml --poses poses.csv");
    parser.positional("DB", database_, "The database, which is created if need be");
    parser.positional("NAME", name_, "Of the new model");
    parser.positional("VIEW", paths_, "Frames of the object on a table, turned between them");
    parser.option("--poses", "CSV", poses_,
                  "If the camera has moved instead: a table of 'scan' and its 'pose'");
    parser.flag("--replace", replace_, "Take the name of a stored model");
    scans_.declare(parser);
  }

  void run(Console& console) override {
    std::vector<TeachingView> views(paths_.size());
    parallelFor(views.size(),
                [&](std::size_t i) { views[i] = {paths_[i], scans_.read(paths_[i])}; });
    if (poses_) {
      const std::vector<Pose> cameras = readCameraPoses(*poses_, {paths_.begin(), paths_.end()});
      for (std::size_t i = 0; i < views.size(); ++i)
        views[i].world_from_camera = cameras[i];
    }
    const TaughtModel taught = teach(views);
    Console::stopAtNextProgress();
    RecognizerOptions options;
    options.progress = console.progress();
    Recognizer(database_, options).addModels({{name_, taught.model}}, replace_);
    console.print(console.json() ? taughtJson(name_, taught).line() : taughtText(name_, taught));
  }

 private:
  std::string database_;
  std::string name_;
  std::vector<std::string> paths_;
  std::optional<std::string> poses_;
  bool replace_ = false;
  ScanArguments scans_;
};

}  // namespace

std::unique_ptr<Command> teachCommand() { return std::make_unique<TeachCommand>(); }

}  // namespace shapeseek::cli
