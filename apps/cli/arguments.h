#pragma once

#include "command.h"

#include <shapeseek/indexing/model_filter.h>
#include <shapeseek/io/scan_file.h>
#include <shapeseek/recognition/cascades.h>

// Groups of arguments that several commands have.
namespace shapeseek::cli {

inline constexpr const char* kNoSuchModel = "no stored model has this name; `list` shows them";

// --unit.
void declareUnit(Parser& parser, std::optional<double>& metres, const std::string& of_what);

// --max-points and --max-triangles.
void declareLimits(Parser& parser, ReadOptions& limits);

// --intrinsics, --camera, --rectified and --depth-scale.
void declareDepthImages(Parser& parser, ScanFileOptions& options);

// --mask, --label, --pixel-box, --box and --depth-range.
void declareNarrowing(Parser& parser, ScanFileOptions& options);

// --top.
void declareTop(Parser& parser, std::size_t& top);

// --min-probability. `meaning` says what becomes of a result that reaches it.
void declareMinProbability(Parser& parser, double& probability, const std::string& meaning);

// A rigid pose of 12 or 16 numbers, row by row.
Pose parsePose(const std::string& text);

// DB, for a command that queries it.
class DatabaseArgument {
 public:
  void declare(Parser& parser);

  // Says so if some models are not yet ready.
  Cascades::ConstPtr open(Console& console) const;

  std::string path;
};

// --unit, --sensor, depth images, masks and the limits, for a command to which true size counts.
class ScanArguments {
 public:
  void declare(Parser& parser);

  Shape read(const std::string& path) const;
  const ScanFileOptions& options() const { return file_; }

 private:
  ScanFileOptions file_;
};

// --among, --where, --min-size and --max-size.
class FilterArguments {
 public:
  void declare(Parser& parser);

  ModelFilter filter(const Snapshot& models) const;

 private:
  std::vector<std::string> among_;
  ModelCriteria criteria_;
};

// Stored models from a repeated option, each value a name or several parted by commas.
std::vector<std::string> splitNames(const std::vector<std::string>& values, const Snapshot& models);

// -o, for a command that writes one shape.
class OutputArgument {
 public:
  void declare(Parser& parser, const std::string& default_name);

  // Throws UsageError if -o names the file of a stored model, of which the database may hold less.
  void spareFilesOf(const Snapshot& models) const;

  // Returns the path. A file is only overwritten if -o has named it.
  std::string write(const Shape& shape, const std::string& default_path) const;

 private:
  std::optional<std::string> path_;
  WriteOptions options_;
};

}  // namespace shapeseek::cli
