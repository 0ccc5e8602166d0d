#pragma once

#include "parser.h"

#include <shapeseek/search/method.h>
#include <shapeseek/search/search.h>

// The arguments that choose the stages of similarity search.
namespace shapeseek::cli {

// --method, and a flag for each setting of the papers' methods.
class MethodArguments {
 public:
  void declare(Parser& parser, const std::string& help);

  // Nothing if --method was not given.
  std::optional<Method> method() const;

 private:
  std::optional<std::string> name_;
  std::string settings_;
};

// --verify, --expand and --distance.
void declareCascade(Parser& parser, SearchOptions& options);

}  // namespace shapeseek::cli
