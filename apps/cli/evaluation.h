#pragma once

#include "command.h"

#include <shapeseek/recognition/cascades.h>
#include <shapeseek/report/html.h>

namespace shapeseek::cli {

// One thing that `evaluate` can measure. Each has a file of its own, and a line in evaluate.cpp.
class Evaluation {
 public:
  virtual ~Evaluation() = default;

  virtual void declare(Parser& parser) = 0;

  // Whether the call has given its arguments.
  virtual bool isAsked() const = 0;

  virtual void run(const Cascades::ConstPtr& cascades, Console& console) = 0;

  // What run() has measured, for --report.
  virtual std::vector<HtmlSection> sections() const = 0;
};

}  // namespace shapeseek::cli
