#include "arguments.h"

#include <shapeseek/common/unit.h>
#include <shapeseek/io/true_poses.h>
#include <shapeseek/recognition/recognizer.h>

#include <format>
#include <sstream>

namespace shapeseek::cli {

void declareUnit(Parser& parser, std::optional<double>& metres, const std::string& of_what) {
  parser.option("--unit", "m|mm|cm|in|ft|um", "The unit of " + of_what + " whose files state none",
                [&metres](const std::string& name) { metres = metresPerUnit(name); });
}

void declareLimits(Parser& parser, ReadOptions& limits) {
  parser.option("--max-points", "N", limits.max_points,
                std::format("Refuse a file with more points (default {})", limits.max_points));
  parser.option(
      "--max-triangles", "N", limits.max_triangles,
      std::format("Refuse a file with more triangles (default {})", limits.max_triangles));
}

void declareMinProbability(Parser& parser, double& probability, const std::string& meaning) {
  parser.option("--min-probability", "P",
                std::format("{} from this probability on (default {})", meaning, probability),
                [&probability](const std::string& text) {
                  Parser::parse(text, probability);
                  checkMinProbability(probability);
                });
}

void declareTop(Parser& parser, std::size_t& top) {
  parser.option("--top", "K", std::format("How many results come back (default {})", top),
                [&top](const std::string& text) {
                  Parser::parse(text, top);
                  if (top == 0)
                    throw UsageError("must be at least 1");
                });
}

Pose parsePose(const std::string& text) {
  if (const std::optional<Pose> pose = poseOfNumbers(Parser::parseNumbers(text, {12, 16})))
    return *pose;
  throw UsageError("is not a rigid transform, written row by row");
}

void DatabaseArgument::declare(Parser& parser) { parser.positional("DB", path, "The database"); }

Cascades::ConstPtr DatabaseArgument::open(Console& console) const {
  RecognizerOptions options;
  options.progress = console.progress();
  Cascades::ConstPtr cascades = Recognizer(path, options).cascades();
  if (const std::size_t waiting = cascades->collection()->waiting(); waiting > 0)
    console.note(
        std::format("{}: {} models are still being indexed, and take no part", path, waiting));
  return cascades;
}

void ScanArguments::declare(Parser& parser) {
  declareUnit(parser, file_.unit, "scans");
  parser.option("--sensor", "X,Y,Z", "Where the sensor stood, in the scan's coordinates",
                [this](const std::string& text) {
                  file_.sensor.emplace(Parser::parseNumbers(text, {3}).data());
                });
  declareDepthImages(parser, file_);
  declareNarrowing(parser, file_);
  declareLimits(parser, file_.limits);
}

Shape ScanArguments::read(const std::string& path) const { return readScan(path, file_); }

void FilterArguments::declare(Parser& parser) {
  parser.option("--among", "NAME,...", among_, "Only these stored models");
  const auto take_condition = [this](const std::string& text) {
    const std::size_t sign = text.find('=');
    if (sign == std::string::npos)
      throw UsageError("takes KEY=VALUE, such as supplier=acme");
    criteria_.metadata[text.substr(0, sign)].insert(text.substr(sign + 1));
  };
  parser.option("--where", "KEY=VALUE",
                "Only models with this metadata; repeat it for other values or further keys",
                take_condition, true);
  parser.option("--min-size", "D", criteria_.min_size,
                "Only models of at least this diameter, as `list` shows it");
  parser.option("--max-size", "D", criteria_.max_size, "Only models of at most this diameter");
}

ModelFilter FilterArguments::filter(const Snapshot& models) const {
  ModelCriteria criteria = criteria_;
  for (std::string& name : splitNames(among_, models))
    criteria.names.insert(std::move(name));
  return makeFilter(criteria, models.stored());
}

std::vector<std::string> splitNames(const std::vector<std::string>& values,
                                    const Snapshot& models) {
  std::vector<std::string> names;
  for (const std::string& value : values) {
    if (value.empty() || models.find(value) != nullptr) {
      names.push_back(models.at(value).name);
      continue;
    }
    std::istringstream list(value);
    for (std::string name; std::getline(list >> std::ws, name, ',');)
      names.push_back(models.at(name).name);
  }
  return names;
}

void OutputArgument::declare(Parser& parser, const std::string& default_name) {
  parser.output("-o,--output", "FILE", path_,
                "A ply, pcd, off, obj, stl or xyz file (default " + default_name + ")",
                shapeOutput());
  parser.flag("--ascii", options_.ascii, "Write text, where the format has a choice");
}

void OutputArgument::spareFilesOf(const Snapshot& models) const {
  if (!path_ || !std::filesystem::exists(*path_))
    return;
  for (const ModelInfo& model : models.stored()) {
    if (std::error_code ignored; std::filesystem::equivalent(*path_, model.source_path, ignored)) {
      throw UsageError(
          std::format("-o {}: this would overwrite the file of the model '{}'; name "
                      "another file",
                      *path_, model.name));
    }
  }
}

std::string OutputArgument::write(const Shape& shape, const std::string& default_path) const {
  if (!path_ && std::filesystem::exists(default_path))
    throw Error(default_path + ": exists already; name it with -o to overwrite it");
  std::string path = path_.value_or(default_path);
  writeShape(path, shape, options_);
  return path;
}

}  // namespace shapeseek::cli
