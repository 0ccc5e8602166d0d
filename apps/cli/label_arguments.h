#pragma once

#include "command.h"

#include <shapeseek/search/labels.h>
#include <shapeseek/storage/collection.h>

namespace shapeseek::cli {

// --labels.
class LabelsArgument {
 public:
  void declare(Parser& parser);

  // Of the file if one is given, else of the database. At least one stored model has a label.
  Labels read(const Collection& models, Console& console) const;

  std::optional<std::string> path;
};

}  // namespace shapeseek::cli
