#pragma once

#include "arguments.h"

#include <shapeseek/identification/detection.h>
#include <shapeseek/inspection/inspection.h>
#include <shapeseek/search/search.h>

// The arguments that say what is asked, for a command and for the server's endpoint of its name.
// None of them names a file.
namespace shapeseek::cli {

class IdentifyArguments {
 public:
  void declare(Parser& parser);
  IdentifyOptions options(const Snapshot& models) const;

 private:
  IdentifyOptions options_;
  FilterArguments filter_;
  std::optional<std::string> guessed_model_;
  std::optional<Pose> guessed_pose_;
};

class InspectArguments {
 public:
  void declare(Parser& parser);
  InspectOptions options(const Snapshot& models) const;

 private:
  InspectOptions options_;
  FilterArguments filter_;
};

class DetectArguments {
 public:
  void declare(Parser& parser);
  DetectOptions options(const Snapshot& models) const;

  // Applies --top.
  void shorten(Detections& answer) const;

  bool with_indices = false;

 private:
  DetectOptions options_;
  FilterArguments filter_;
  std::size_t top_ = std::numeric_limits<std::size_t>::max();
};

class SearchArguments {
 public:
  void declare(Parser& parser);
  SearchOptions options(const Snapshot& models) const;

  bool is_true_size = false;

 private:
  SearchOptions options_;
  FilterArguments filter_;
  std::vector<std::string> wanted_;
  std::vector<std::string> unwanted_;
};

// The substitutes for a shape. If it is a stored model's, `own_name` leaves that out.
std::vector<Substitute> substitutesFor(const Shape& shape, const std::string& own_name,
                                       const SearchOptions& options, const Cascades& cascades);

}  // namespace shapeseek::cli
