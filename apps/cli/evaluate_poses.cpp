#include "arguments.h"
#include "evaluation.h"

#include <shapeseek/identification/detector.h>
#include <shapeseek/io/bop.h>
#include <shapeseek/io/bop_truth.h>
#include <shapeseek/report/pose_report.h>

#include <format>
#include <ranges>

#include "common/joined.h"

namespace shapeseek::cli {
namespace {

class PoseEvaluation : public Evaluation {
 public:
  void declare(Parser& parser) override {
    parser.option("--poses", "FILE", path_,
                  "Measure identify or detect against true models and poses: a table with the "
                  "columns 'scan' or 'scene', 'model' and 'pose', or BOP's scene_gt.json");
    parser.option("--tolerance", "SHARE", tolerance_,
                  "Of the diameter, within which a pose is right (default: the table's, or 0.02)");
    parser.flag("--withhold", withholds_,
                "Also ask each scan without its model, as an unknown object");
    parser.flag("--any-scale", any_scale_, "Identify as with this option");
    parser.option("--min-probability", "P", min_probability_,
                  "Identify or detect as with this option");
    parser.option("--results", "CSV", results_, "Score these poses in BOP's format; do not detect");
    scans_.declare(parser);
  }

  bool isAsked() const override {
    return path_ || tolerance_ || withholds_ || any_scale_ || results_ || min_probability_;
  }

  void run(const Cascades::ConstPtr& cascades, Console& console) override {
    cascades_ = cascades;
    judge_.emplace(cascades->collection());
    readTruth(cascades->collection()->models());
    noteLikelySlips(console);
    if (results_) {
      const auto results = readBopResults(*results_, cascades->collection()->models());
      measure<DetectionTally>(console, [&](const TrueScene& scene) {
        const auto found = results.find(bopSceneAndImage(scene.file));
        return tally(*judge_, found != results.end() ? found->second : std::vector<Recognition>(),
                     scene.objects);
      });
    } else if (truth_.of_scenes) {
      const Detector detector(cascades->identifier());
      measure<DetectionTally>(console, [&](const TrueScene& scene) {
        const Shape cloud = scans_.read(scene.file);
        const std::vector<Detection> found = detector.detect(cloud, detecting()).results;
        return tally(*judge_, {found.begin(), found.end()}, inUnitOf(cloud, scene.objects));
      });
    } else {
      const auto identifier = cascades->identifier();
      measure<IdentificationTally>(
          console, [&](const TrueScene& scan) { return identify(*identifier, scan); });
    }
  }

  std::vector<HtmlSection> sections() const override {
    std::vector<HtmlSection> all(1 + (results_ ? 0 : missed_.size()));
    all[0] = textHtml("Against " + *path_, table_);
    parallelFor(all.size() - 1, [&](std::size_t i) { all[i + 1] = missHtml(*missed_[i]); });
    return all;
  }

 private:
  DetectOptions detecting() const {
    DetectOptions options;
    options.min_probability = min_probability_.value_or(options.min_probability);
    return options;
  }

  IdentifyOptions identifying() const {
    IdentifyOptions options;
    options.any_scale = any_scale_;
    options.min_probability = min_probability_.value_or(options.min_probability);
    return options;
  }

  // The file is asked again, since all answers with their scans would not fit into the memory.
  HtmlSection missHtml(const TrueScene& scene) const {
    const auto names = scene.objects | std::views::transform([](const TrueObject& object) {
                         return object.model.empty() ? "no stored model" : object.model;
                       });
    const std::string title =
        std::format("Missed: {}, which shows {}", scene.file.string(), joined(names, ", "));
    const Snapshot& models = *cascades_->collection();
    try {
      const Shape scan = scans_.read(scene.file);
      if (truth_.of_scenes) {
        const Detections answer = Detector(cascades_->identifier()).detect(scan, detecting());
        return detectionsHtml(title, scan, answer, models, missed_.size());
      }
      const Identification answer = cascades_->identifier()->identify(scan, identifying());
      return identificationHtml(title, scan, answer, models, missed_.size());
    } catch (const InputError& error) {
      return textHtml(title, error.what());
    }
  }

  void readTruth(const std::vector<ModelInfo>& models) {
    if (!path_)
      throw UsageError("give the true models and poses with --poses");
    if (tolerance_ && *tolerance_ <= 0)
      throw UsageError("--tolerance must be above 0");
    if (min_probability_)
      checkMinProbability(*min_probability_);
    const bool is_bop = std::filesystem::path(*path_).extension() == ".json";
    if (results_ && !is_bop)
      throw UsageError("--results needs BOP's scene_gt.json for --poses");
    truth_ = is_bop ? readBopTruth(*path_, models) : readTruePoses(*path_);
    if (truth_.of_scenes && (withholds_ || any_scale_))
      throw UsageError("--withhold and --any-scale are for scans, not for scenes");
    for (TrueScene& scene : truth_.scenes) {
      for (TrueObject& object : scene.objects)
        object.tolerance = tolerance_.value_or(object.tolerance);
    }
  }

  void noteLikelySlips(Console& console) const {
    std::size_t without_pose = 0;
    std::set<std::string> unknown;
    for (const TrueScene& scene : truth_.scenes) {
      for (const TrueObject& object : scene.objects) {
        if (!object.model.empty() && judge_->find(object.model) == nullptr)
          unknown.insert(object.model);
        else if (!object.model.empty() && !object.scan_from_model)
          ++without_pose;
      }
    }
    if (without_pose > 0) {
      console.note(
          std::format("{}: {} rows have nothing in a column 'pose', so only their names count",
                      *path_, without_pose));
    }
    if (!unknown.empty()) {
      console.note(
          std::format("{}: {} of its models, such as '{}', are not stored and count as "
                      "unknown objects",
                      *path_, unknown.size(), *unknown.begin()));
    }
  }

  // Where the table states no scale, the units do.
  std::vector<TrueObject> inUnitOf(const Shape& scan, std::vector<TrueObject> objects) const {
    for (TrueObject& object : objects) {
      if (const ModelInfo* model = judge_->find(object.model); model && !object.scale)
        object.scale = model->unit.value_or(1) / scan.unit.value_or(1);
    }
    return objects;
  }

  IdentificationTally identify(const Identifier& identifier, const TrueScene& scene) const {
    const Shape scan = scans_.read(scene.file);
    const TrueObject truth = inUnitOf(scan, scene.objects)[0];
    IdentifyOptions options = identifying();
    options.substitutes = 0;
    IdentificationTally counts = tally(*judge_, identifier.identify(scan, options), truth);
    if (withholds_ && counts.strangers == 0) {
      options.filter = [&](const ModelInfo& model) { return model.name != truth.model; };
      counts += tally(*judge_, identifier.identify(scan, options), TrueObject());
    }
    return counts;
  }

  // A file that fails counts as one in which nothing was found.
  template <typename Tally>
  void measure(Console& console, const std::function<Tally(const TrueScene&)>& tally_of) {
    std::vector<std::string> files;
    std::vector<Tally> tallies;
    for (const TrueScene& scene : truth_.scenes) {
      files.push_back(scene.file);
      if constexpr (std::is_same_v<Tally, DetectionTally>)
        tallies.push_back(tally(*judge_, {}, scene.objects));
      else
        tallies.push_back(tally(*judge_, Identification(), scene.objects[0]));
    }
    console.answerEach(files, [&](std::size_t i) {
      tallies[i] = tally_of(truth_.scenes[i]);
      return "";
    });

    std::vector<PoseGroup<Tally>> groups{{"all", {}, {}}};
    std::map<std::string, std::size_t> positions;
    for (std::size_t i = 0; i < files.size(); ++i) {
      const auto count_in = [&](PoseGroup<Tally>& group) {
        group.tally += tallies[i];
        if (!tallies[i].isFaultless())
          group.missed.push_back(files[i]);
      };
      count_in(groups[0]);
      if (!tallies[i].isFaultless())
        missed_.push_back(&truth_.scenes[i]);
      if (const std::string& name = truth_.scenes[i].group; !name.empty()) {
        if (positions.emplace(name, groups.size()).second)
          groups.push_back({name, {}, {}});
        count_in(groups[positions[name]]);
      }
    }
    for (std::size_t i = 0; console.json() && i < groups.size(); ++i)
      console.print(poseGroupJson(groups[i]).line());
    table_ = poseGroupsText(groups);
    if (!console.json())
      console.print(table_);
  }

  std::optional<std::string> path_;
  std::optional<double> tolerance_;
  bool withholds_ = false;
  bool any_scale_ = false;
  std::optional<double> min_probability_;
  std::optional<std::string> results_;
  ScanArguments scans_;
  TruePoses truth_;
  std::optional<PoseJudge> judge_;
  Cascades::ConstPtr cascades_;
  std::string table_;
  std::vector<const TrueScene*> missed_;
};

}  // namespace

std::unique_ptr<Evaluation> poseEvaluation() { return std::make_unique<PoseEvaluation>(); }

}  // namespace shapeseek::cli
